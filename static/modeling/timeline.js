// Keeps a checked ad's playhead and readout in step with its player, and seeks from the chart.

const STEPS = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1, PageDown: -5, PageUp: 5 };

const timeline = document.querySelector("[data-timeline]");
const player = timeline.querySelector("audio, video");
const playhead = timeline.querySelector(".playhead");
const seconds = [...timeline.querySelectorAll("[data-start]")];

function show(time) {
  playhead.value = time;
  const second = seconds.findLast((row) => row.dataset.start <= time) ?? seconds[0];
  const spoken = [];
  for (const cell of second.cells) {
    timeline.querySelector(`[data-now=${cell.dataset.line}]`).textContent = cell.textContent;
    spoken.push(`${cell.dataset.line} ${cell.textContent}`);
  }
  playhead.ariaValueText = spoken.join(", ");
}

function seek(time) {
  show(time);
  if (player) player.currentTime = playhead.valueAsNumber;
}

// "timeupdate" alone comes four times a second, which would make the playhead jump.
function follow() {
  show(player.currentTime);
  if (!player.paused) requestAnimationFrame(follow);
}

player?.addEventListener("play", follow);
player?.addEventListener("timeupdate", () => show(player.currentTime));
playhead.addEventListener("input", () => seek(playhead.valueAsNumber));
playhead.addEventListener("keydown", (event) => {
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  if (event.key in STEPS) seek(playhead.valueAsNumber + STEPS[event.key]);
  else if (event.key === " " && player) player.paused ? player.play() : player.pause();
  else return;
  event.preventDefault();
});
for (const button of timeline.querySelectorAll("[data-seek]")) {
  button.addEventListener("click", () => seek(Number(button.dataset.seek)));
}
show(0);
