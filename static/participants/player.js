// A clip with one button. It starts only from a tap, as iPhones demand, and cannot be skipped through.

const words = document.body.dataset;
const SLACK_SECONDS = 0.3;
const downloads = new Map();

/** Fetches the next screen's clips while this one's play. Each is used once, then let go. */
export function preload(urls) {
  for (const url of urls.split(" ").filter((url) => url && !downloads.has(url))) {
    downloads.set(url, null);
    fetch(url, { priority: "low" })
      .then(async (response) => response.ok && downloads.set(url, await response.blob()))
      .catch(() => downloads.delete(url));
  }
}

export class Player {
  constructor(element, isHeard, { onPlay, onHeard }) {
    this.element = element;
    this.media = element.querySelector("audio, video");
    this.problem = element.querySelector(".problem");
    this.isHeard = Boolean(isHeard) || "heard" in element.dataset;

    const download = downloads.get(element.dataset.src);
    downloads.delete(element.dataset.src);
    // A carried ad is seldom played again, so it is fetched only if it is.
    if ("heard" in element.dataset && this.media.matches("audio")) this.media.preload = "none";
    this.media.src = download ? URL.createObjectURL(download) : element.dataset.src;

    element.querySelector("button").addEventListener("click", () => this.toggle());
    this.media.addEventListener("click", () => this.toggle());
    this.media.addEventListener("contextmenu", (event) => event.preventDefault());
    this.media.addEventListener("play", () => onPlay(this));
    this.media.addEventListener("error", () => this.fail(words.unloaded));
    for (const event of ["play", "pause", "timeupdate", "ended"]) {
      this.media.addEventListener(event, () => {
        if (!this.isHeard && this.secondsPlayed() >= this.media.duration - SLACK_SECONDS) {
          this.isHeard = true;
          onHeard();
        }
        this.draw();
      });
    }
    this.draw();
  }

  secondsPlayed() {
    const { played } = this.media;
    let seconds = 0;
    for (let i = 0; i < played.length; i++) seconds += played.end(i) - played.start(i);
    return seconds;
  }

  async toggle() {
    this.problem.textContent = "";
    if (!this.media.paused) return this.pause();
    if (this.media.error) {
      this.media.src = this.element.dataset.src;
    }
    try {
      await this.media.play();
    } catch (error) {
      if (error.name !== "AbortError") this.fail(error.name === "NotAllowedError" ? words.refused : words.unloaded);
    }
  }

  fail(advice) {
    this.problem.textContent = advice;
    this.pause();
  }

  pause() {
    this.media.pause();
  }

  stop() {
    this.pause();
    URL.revokeObjectURL(this.media.src);
  }

  draw() {
    const { paused, ended, currentTime, duration } = this.media;
    const isAtRest = ended || !currentTime;
    this.element.classList.toggle("playing", !paused);
    this.element.classList.toggle("heard", this.isHeard);
    this.element.querySelector("progress").value = currentTime / duration || Number(this.isHeard && paused);
    this.element.querySelector(".action").textContent = !paused
      ? words.pause
      : this.isHeard && isAtRest ? words.replay : words.play;
  }
}
