// The device's latest pose. The listeners are on only while a game asks for it.

/** @type {[beta: number, gamma: number] | null} */
let angles = null;
/** @type {[number, number, number] | null} */
let acceleration = null;
/** @type {AbortController | null} */
let listening = null;
let answered = false;

export function isPossible() {
  return (
    isSecureContext && ("DeviceOrientationEvent" in globalThis || "DeviceMotionEvent" in globalThis)
  );
}

export function open() {
  listening = new AbortController();
  const options = { signal: listening.signal, capture: true };
  /** @param {DeviceOrientationEvent} event */
  const turned = ({ beta, gamma }) =>
    (angles = beta === null || gamma === null ? null : [beta, gamma]);
  /** @param {DeviceMotionEvent} event */
  const moved = ({ accelerationIncludingGravity: pull }) =>
    (acceleration = pull?.x == null ? null : [pull.x, pull.y ?? 0, pull.z ?? 0]);
  addEventListener("deviceorientation", turned, options);
  addEventListener("devicemotion", moved, options);
  for (const type of ["touchend", "click"]) addEventListener(type, askLeave, options);
  askLeave();
}

export function close() {
  listening?.abort();
  listening = angles = acceleration = null;
}

/** As JSON: the angles in degrees, the acceleration in m/s², and the screen's angle. */
export function read() {
  // On an iPad only the older of the two counts from the axes that the sensors use.
  return JSON.stringify([
    angles,
    acceleration,
    window.orientation ?? screen.orientation?.angle ?? 0,
  ]);
}

/** iOS asks the user, and only during a touch. At any other time it refuses, and the next one asks. */
function askLeave() {
  const { requestPermission } = /** @type {any} */ (globalThis.DeviceOrientationEvent ?? {});
  if (answered || !requestPermission) return;
  requestPermission.call(DeviceOrientationEvent).then(
    () => (answered = true),
    () => {},
  );
}
