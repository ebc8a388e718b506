// Records a spoken answer, which can be heard, redone, or dropped for a typed one.

const BITS_PER_SECOND = 48_000;
const SLICE_MS = 250;

export class Recorder {
  constructor(element, { onStart }) {
    this.element = element;
    this.words = element.dataset;
    this.name = element.closest("fieldset").dataset.name;
    this.playback = element.querySelector("audio");
    this.problem = element.closest("fieldset").querySelector(".problem");
    this.onStart = onStart;
    this.blob = this.recorder = null;
    this.stopped = Promise.resolve();

    element.querySelector(".record").addEventListener("click", () => (this.recorder ? this.stop() : this.start()));
    element.querySelector(".discard").addEventListener("click", () => this.keep(null));
    this.playback.addEventListener("play", () => onStart(this));
    // Browsers give no microphone to a page without HTTPS. The text box is always there.
    element.hidden = !(navigator.mediaDevices && window.MediaRecorder);
    this.draw();
  }

  async start() {
    if (this.isAsking) return;
    this.problem.textContent = "";
    let stream;
    try {
      this.isAsking = true;
      stream = await navigator.mediaDevices.getUserMedia({ audio: true });
    } catch {
      this.problem.textContent = this.words.refused;
      return;
    } finally {
      this.isAsking = false;
    }
    const release = () => stream.getTracks().forEach((track) => track.stop());
    if (!this.element.isConnected) return release();

    this.onStart(this);
    this.playback.pause();
    const [slices, began] = [[], performance.now()];
    const recorder = (this.recorder = new MediaRecorder(stream, { audioBitsPerSecond: BITS_PER_SECOND }));
    recorder.addEventListener("dataavailable", ({ data }) => {
      slices.push(data);
      const seconds = (performance.now() - began) / 1000;
      // Some browsers ignore the bit rate, so the size is watched as well.
      const isFull = new Blob(slices).size > 0.9 * this.words.mostBytes;
      if (seconds >= this.words.mostSeconds || isFull) this.stop();
      this.draw(seconds);
    });
    this.stopped = new Promise((resolve) => {
      recorder.addEventListener("stop", () => {
        release();
        this.recorder = null;
        resolve(this.keep(new Blob(slices, { type: slices[0]?.type })));
      });
    });
    recorder.start(SLICE_MS);
    this.draw(0);
  }

  /** Resolves once what was recorded is kept. */
  stop() {
    if (this.recorder?.state === "recording") this.recorder.stop();
    return this.stopped;
  }

  pause() {
    this.playback.pause();
    this.stop();
  }

  keep(blob) {
    URL.revokeObjectURL(this.playback.src);
    this.blob = blob?.size ? blob : null;
    this.playback.pause();
    if (this.blob) this.playback.src = URL.createObjectURL(this.blob);
    this.draw();
  }

  /** The answer as the server takes it, or null if there is no recording. */
  async answer() {
    await this.stop();
    if (!this.blob) return null;
    const reader = new FileReader();
    reader.readAsDataURL(this.blob);
    await new Promise((resolve) => reader.addEventListener("loadend", resolve));
    return { recording: reader.result.split(",").at(-1) };
  }

  draw(seconds = 0) {
    const state = this.recorder ? "stop" : this.blob ? "again" : "record";
    this.element.dataset.state = state;
    this.element.querySelector(".record span").textContent = this.words[state];
    this.element.querySelector(".clock").textContent = `${Math.floor(seconds)} / ${this.words.mostSeconds} s`;
  }
}
