// Plays a sequence's rows one after another. One element plays them all, as Safari lets only
// one that a tap has started go on to the next.
const card = document.querySelector(".sequence");
const [media, status, playAll] = ["audio, video", "[role=status]", "[data-play-all]"].map((part) => card.querySelector(part));
const rows = [...card.querySelectorAll("[data-source]")];
let current = 0;
let wanted = false;

function cue(index) {
  rows[current].removeAttribute("aria-current");
  current = index;
  rows[current].setAttribute("aria-current", "true");
  media.src = rows[current].dataset.source;
}

function play(index) {
  cue(index);
  wanted = true;
  media.play().catch(() => {}); // A file that fails is reported by its error event.
}

function goOn() {
  if (current + 1 < rows.length) return play(current + 1);
  wanted = false;
  status.textContent = "Played to the end.";
  cue(0);
}

media.onplaying = () => (status.textContent = `${current + 1} of ${rows.length}: ${rows[current].dataset.name}`);
media.onended = goOn;
media.onerror = () => {
  rows[current].querySelector("button").textContent = "Cannot be played";
  if (wanted) goOn();
};
rows.forEach((row, index) => (row.querySelector("button").onclick = () => play(index)));
playAll.onclick = () => play(0);
playAll.disabled = false;
cue(0);
