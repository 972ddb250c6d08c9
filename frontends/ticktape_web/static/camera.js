// Turns what a surface shows into a PNG file, or into a video as it plays.

/** @typedef {import("./scene/art.js").Colour} Colour */

const VIDEO_TYPES = ["video/mp4;codecs=avc1", "video/webm;codecs=vp8", "video/webm", "video/mp4"];
const BITS_PER_S = 4_000_000;

/** The type of video that this browser can write, or "". */
export function videoType() {
  const can = "MediaRecorder" in globalThis && "captureStream" in HTMLCanvasElement.prototype;
  return (can && VIDEO_TYPES.find((type) => MediaRecorder.isTypeSupported(type))) || "";
}

/** In the end it has `data`, which is empty if the browser has failed. */
export class Camera {
  /** @type {Uint8Array | undefined} */
  data;
  #surface;
  #ground;
  #canvas = document.createElement("canvas");
  /** @type {MediaRecorder | undefined} */
  #recorder;
  #beganMs = 0;
  #hiddenAtMs = 0;

  /** @param {import("./scene/canvas.js").Surface} surface @param {Colour} ground */
  constructor(surface, ground) {
    this.#surface = surface;
    this.#ground = ground;
    Object.assign(this.#canvas, { width: surface.canvas.width, height: surface.canvas.height });
  }

  takePicture() {
    this.expose();
    this.#canvas.toBlob((blob) => this.#keep(blob ? [blob] : []));
  }

  /** A recorder goes by the clock, so each frame must be exposed when it is due. */
  startRecording() {
    const options = { mimeType: videoType(), videoBitsPerSecond: BITS_PER_S };
    /** @type {Blob[]} */
    const parts = [];
    this.expose();
    this.#recorder = new MediaRecorder(this.#canvas.captureStream(), options);
    this.#recorder.ondataavailable = ({ data }) => parts.push(data);
    this.#recorder.onerror = () => (this.data = new Uint8Array());
    this.#recorder.onstop = () => this.#keep(parts);
    this.#recorder.start();
    this.#beganMs = performance.now();
    document.addEventListener("visibilitychange", this.#followVisibility);
  }

  recordedSeconds() {
    return (performance.now() - this.#beganMs) / 1000;
  }

  expose() {
    this.#surface.copyTo(this.#canvas, this.#ground);
  }

  stopRecording() {
    document.removeEventListener("visibilitychange", this.#followVisibility);
    if (this.#recorder?.state !== "inactive") this.#recorder?.stop();
    for (const track of this.#recorder?.stream.getTracks() ?? []) track.stop();
  }

  /** A hidden tab draws nothing. */
  #followVisibility = () => {
    if (document.hidden) this.#hiddenAtMs = performance.now();
    else this.#beganMs += performance.now() - this.#hiddenAtMs;
    this.#recorder?.[document.hidden ? "pause" : "resume"]();
  };

  /** @param {Blob[]} parts */
  async #keep(parts) {
    const buffer = await new Blob(parts).arrayBuffer().catch(() => new ArrayBuffer(0));
    this.data ??= new Uint8Array(buffer);
  }
}
