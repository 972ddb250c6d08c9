/** Tells `browser/shell.py` of frames, keys, taps and the loss of the user's attention. */

import { numberOf, root, showValue } from "./dom.js";
import * as focus from "./focus.js";

/**
 * @typedef {object} Shell
 * @property {(elapsedS: number) => void} frame
 * @property {(event: string, typing: boolean, focused: boolean) => string | undefined} keyDown
 *   gives the name of a key that is left to the focus, "" for one that is taken, or else nothing
 * @property {(code: string) => void} keyUp
 * @property {(number: number, event: string, details: string) => boolean} act
 * @property {() => void} pointed
 * @property {() => void} focusMoved
 * @property {() => void} suspend
 * @property {(width: number, height: number) => void} resized
 * @property {(keysByCode: string) => void} learnKeys
 */

const KEYS_THAT_LEAVE_A_FIELD = ["tab", "up", "down"];

/** @type {Shell} */
let shell;
/** @type {{target: HTMLElement, start: PointerEvent} | null} */
let gesture = null;

/** @param {Shell} listener */
export function listen(listener) {
  shell = listener;
  followFrames();
  followKeys();
  followControls();
  followGestures();
  const suspend = () => {
    endGesture(null);
    shell.suspend();
  };
  addEventListener("blur", suspend);
  addEventListener("pagehide", suspend);
  document.addEventListener("visibilitychange", () => document.hidden && suspend());
  const resized = () => shell.resized(innerWidth, innerHeight);
  addEventListener("resize", resized);
  resized();
}

function followFrames() {
  /** @type {number | undefined} */
  let last;
  document.addEventListener("visibilitychange", () => (last = undefined));
  requestAnimationFrame(function frame(now) {
    requestAnimationFrame(frame);
    const elapsed = now - (last ?? now);
    last = now;
    shell.frame(elapsed / 1000);
  });
}

/**
 * Tell of an event, if the markup has asked for it there.
 * @param {EventTarget | null} target
 * @param {string} event
 * @param {unknown[]} details
 */
function tell(target, event, ...details) {
  const asker = target instanceof Element && target.closest(`[data-on~=${event}]`);
  return asker ? shell.act(numberOf(asker), event, JSON.stringify(details)) : false;
}

function followKeys() {
  addEventListener("keydown", (event) => {
    if (event.isComposing || !event.key) return;
    // Windows reports AltGr as Ctrl and Alt.
    const alt = event.altKey || event.getModifierState("AltGraph");
    const ctrl = event.metaKey || (event.ctrlKey && !alt);
    const details = [event.key, event.code, event.repeat, event.shiftKey, ctrl, alt];
    const name = shell.keyDown(JSON.stringify(details), focus.isTyping(), focus.isChosen());
    if (name === "" || (name && useKey(name, event))) event.preventDefault();
  });
  addEventListener("keyup", (event) => {
    if (event.key === " " && !focus.isTyping()) event.preventDefault();
    shell.keyUp(event.code);
  });
  const { keyboard } = /** @type {any} */ (navigator);
  keyboard?.getLayoutMap?.().then(
    (/** @type {Map<string, string>} */ layout) =>
      shell.learnKeys(JSON.stringify(Object.fromEntries(layout))),
    () => {}, // A page that embeds this one may forbid it.
  );
}

/**
 * @param {string} name
 * @param {KeyboardEvent} event
 */
function useKey(name, event) {
  const before = document.activeElement;
  if (focus.isTyping() && name === "enter") {
    if (event.repeat) return true;
    if (before?.matches("[data-on~=submit]")) tell(before, "submit");
    else focus.toDefault();
    return true;
  }
  if (focus.isTyping() && !KEYS_THAT_LEAVE_A_FIELD.includes(name)) return false;
  const used = focus.useKey(name, event.shiftKey, (control) => tell(control, "key", name));
  if (before?.isConnected && document.activeElement !== before) shell.focusMoved();
  return used;
}

function followControls() {
  root.addEventListener("click", ({ target }) => tell(target, "press"));
  root.addEventListener("change", ({ target }) => tell(target, "change"));
  root.addEventListener("input", (event) => {
    const { target } = event;
    if (!(target instanceof HTMLInputElement)) return;
    tell(target, "input", target.value);
    if (!(event instanceof InputEvent && event.isComposing)) showValue(target);
  });
  // It may come in the middle of a redraw, which must end first.
  root.addEventListener("focusout", ({ target }) =>
    queueMicrotask(() => {
      if (!(target instanceof HTMLInputElement && target.isConnected)) return;
      tell(target, "leave");
      showValue(target);
    }),
  );
  const scrolled = (/** @type {Event} */ { target }) =>
    target instanceof Element && tell(target, "scroll", target.scrollTop, target.clientHeight);
  root.addEventListener("scroll", scrolled, true);
}

function followGestures() {
  addEventListener("pointerdown", () => shell.pointed(), true);
  root.addEventListener("pointerdown", (start) => {
    const touched = /** @type {Element} */ (start.target);
    const target = touched.closest("[data-on~=drag], [data-on~=swipe]");
    if (start.button || !start.isPrimary || !(target instanceof HTMLElement)) return;
    gesture = { target, start };
    target.setPointerCapture(start.pointerId);
    drag(start, true);
  });
  const isFollowed = (/** @type {PointerEvent} */ { pointerId }) =>
    pointerId === gesture?.start.pointerId;
  addEventListener("pointermove", (event) => isFollowed(event) && drag(event, true));
  addEventListener("pointerup", (event) => isFollowed(event) && endGesture(event));
  addEventListener("pointercancel", (event) => isFollowed(event) && endGesture(null));
  // Safari zooms in spite of the style sheet.
  addEventListener("gesturestart", (event) => event.preventDefault());
}

/**
 * @param {PointerEvent} at
 * @param {boolean} held
 */
function drag(at, held) {
  if (!gesture) return;
  const { left, width } = gesture.target.getBoundingClientRect();
  if (width) tell(gesture.target, "drag", at.clientX - left, width, held);
  if (gesture?.target.matches("[data-on~=drag]")) gesture.start = at;
}

/** @param {PointerEvent | null} lift null if the gesture is cancelled */
function endGesture(lift) {
  if (!gesture) return;
  const { target, start } = gesture;
  drag(lift ?? start, false);
  gesture = null;
  if (lift) tell(target, "swipe", lift.clientX - start.clientX, lift.clientY - start.clientY);
}
