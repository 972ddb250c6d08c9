// Plays the samples that Python has made. A browser allows sound only after a touch or a key.

/** @type {Map<number, AudioBuffer>} */
const buffers = new Map();
/** @type {Map<number, AudioBufferSourceNode>} */
const sounding = new Map();
/** @type {AudioContext | null} */
let context = null;
/** @type {{id: number, source: AudioBufferSourceNode, gain: GainNode} | null} */
let playing = null;
let music = { id: 0, volume: 0 };
let sampleRate = 0;

/** @param {number} samplesPerS */
export function open(samplesPerS) {
  sampleRate = samplesPerS;
  if (!("AudioContext" in globalThis)) return false;
  for (const type of ["pointerdown", "pointerup", "touchend", "keydown", "click"]) {
    addEventListener(type, wake, { capture: true });
  }
  document.addEventListener("visibilitychange", () =>
    document.hidden ? context?.suspend() : wake(),
  );
  return true;
}

/** @param {number} id @param {Uint8Array} bytes of int16 */
export function keep(id, bytes) {
  const samples = new Int16Array(bytes.buffer, bytes.byteOffset, bytes.length / 2);
  const buffer = new AudioBuffer({ length: samples.length, sampleRate });
  const channel = buffer.getChannelData(0);
  for (let at = 0; at < samples.length; at++) channel[at] = samples[at] / 32768;
  buffers.set(id, buffer);
  followMusic();
}

/** One that is sounding starts again. @param {number} id @param {number} volume */
export function play(id, volume) {
  if (!context || document.hidden || !buffers.has(id)) return;
  sounding.get(id)?.stop();
  sounding.set(id, started(context, id, volume, false).source);
}

/** @param {number} id or 0 for none @param {number} volume */
export function loop(id, volume) {
  music = { id, volume };
  followMusic();
}

/** iOS also stops the sound for a call or an alarm, so each touch tries again. */
function wake() {
  if (document.hidden || navigator.userActivation?.hasBeenActive === false) return;
  context ??= new AudioContext({ sampleRate });
  if (context.state !== "running") context.resume().catch(() => {});
  followMusic();
}

function followMusic() {
  if (playing && playing.id !== music.id) {
    playing.source.stop();
    playing = null;
  }
  if (playing) playing.gain.gain.value = music.volume;
  else if (context && buffers.has(music.id))
    playing = started(context, music.id, music.volume, true);
}

/** @param {AudioContext} context @param {number} id @param {number} volume @param {boolean} loop */
function started(context, id, volume, loop) {
  const source = new AudioBufferSourceNode(context, { buffer: buffers.get(id), loop });
  const gain = new GainNode(context, { gain: volume });
  source.connect(gain).connect(context.destination);
  source.onended = () => gain.disconnect();
  source.start();
  return { id, source, gain };
}
