// Keeps a checked ad's playheads and readout in step with its player, and seeks from the charts.
// Anything in the timeline with data-seek jumps to that second when it is clicked.
// With data-until as well, it is aria-current while that stretch plays.

const STEPS = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1, PageDown: -5, PageUp: 5 };
// A player rounds its clock down, which would show the frame before a cut.
const NUDGE = 0.001;

const timeline = document.querySelector("[data-timeline]");
const player = timeline.querySelector("audio, video");
const playheads = timeline.querySelectorAll(".playhead");
const seconds = [...timeline.querySelectorAll("[data-start]")];

function show(time) {
  const second = seconds.findLast((row) => row.dataset.start <= time) ?? seconds[0];
  const spoken = [];
  for (const cell of second.cells) {
    timeline.querySelector(`[data-now=${cell.dataset.line}]`).textContent = cell.textContent;
    spoken.push(`${cell.dataset.line} ${cell.textContent}`);
  }
  for (const playhead of playheads) {
    playhead.value = time;
    playhead.ariaValueText = spoken.join(", ");
  }
  // Looked up each time, as the transcript arrives after the page.
  for (const stretch of timeline.querySelectorAll("[data-until]")) {
    stretch.ariaCurrent = stretch.dataset.seek <= time && time < stretch.dataset.until ? "true" : null;
  }
}

function seek(time) {
  show(time);
  if (player) player.currentTime = Math.max(0, time);
}

// "timeupdate" alone comes four times a second, which would make the playhead jump.
function follow() {
  show(player.currentTime);
  if (!player.paused) requestAnimationFrame(follow);
}

player?.addEventListener("play", follow);
player?.addEventListener("timeupdate", () => show(player.currentTime));
for (const playhead of playheads) {
  playhead.addEventListener("input", () => seek(playhead.valueAsNumber));
  playhead.addEventListener("keydown", (event) => {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.key in STEPS) seek(playhead.valueAsNumber + STEPS[event.key]);
    else if (event.key === " " && player) player.paused ? player.play() : player.pause();
    else return;
    event.preventDefault();
  });
}
timeline.addEventListener("click", (event) => {
  const place = event.target.closest("[data-seek]");
  if (place) seek(Number(place.dataset.seek) + NUDGE);
});
show(0);
