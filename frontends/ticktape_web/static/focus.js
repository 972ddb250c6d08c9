/** The keyboard's focus: Tab goes in reading order, and the arrows to the nearest control that way. */

import { root } from "./dom.js";

const CONTROL = ":is(button, input, [role=listbox])";
const USABLE = `${CONTROL}:not([aria-disabled])`;
/** @type {Record<string, [number, number]>} */
const WAYS = { left: [-1, 0], right: [1, 0], up: [0, -1], down: [0, 1] };
/** @type {Record<string, number>} */
const PAGES = { up: -0.25, down: 0.25, pageup: -0.8, pagedown: 0.8 };
const SIDEWAYS_PENALTY = 4;
const OVERLAP = 8;
const SLIDER_STEP = 5;

/** @type {HTMLElement | null} */
let lastScope = null;
/** @type {HTMLElement | null} */
let lastDefault = null;
/**
 * A tap gives a control the focus too, but Enter is then not meant for it.
 * @type {Element | null}
 */
let tapped = null;

root.addEventListener("pointerdown", ({ target }) => {
  // A finger on a board leaves the focus where it was.
  tapped = (target instanceof Element && target.closest(CONTROL)) || document.activeElement;
});
root.addEventListener("focusin", ({ target }) => {
  if (target !== tapped) tapped = null;
});

/** The innermost part of the top layer that keeps the focus. */
function scope() {
  const scopes = root.querySelectorAll(".layer:not([inert]) [data-scope]");
  return /** @type {HTMLElement} */ (scopes[scopes.length - 1] ?? root);
}

/** @param {Element} within */
function controls(within = scope()) {
  const found = /** @type {HTMLElement[]} */ ([...within.querySelectorAll(USABLE)]);
  return found.filter((control) => control.getClientRects().length);
}

/** A button that is marked as the default, or else the best control in a group that is. */
function defaultControl() {
  const marked = scope().querySelector(`${USABLE}[data-default]`);
  const group = scope().querySelector("div[data-default]");
  if (marked || !group) return /** @type {HTMLElement | null} */ (marked);
  const asks = scope().matches(".dialog, [data-typing]");
  const first = asks ? "input" : "[role=listbox], [data-look=primary]";
  const found = group.querySelector(first) ?? group.querySelector(`${USABLE}:not([type=text])`);
  return /** @type {HTMLElement | null} */ (found);
}

/** The control that has the focus, unless that came by a tap. */
function current() {
  const active = document.activeElement;
  const counts = active?.matches(USABLE) && (active !== tapped || isTyping());
  return counts && active instanceof HTMLElement ? active : null;
}

export function isTyping() {
  return document.activeElement?.matches("input[type=text]") ?? false;
}

/** Whether the user has moved the focus to a control of their choice. */
export function isChosen() {
  const control = current();
  return control !== null && control !== defaultControl();
}

/**
 * After the document has changed, see that the focus is in what is on top.
 * @param {boolean} byKeyboard
 */
export function settle(byKeyboard) {
  const [top, start, active] = [scope(), defaultControl(), document.activeElement];
  const lost = top !== lastScope || (active === document.body && document.hasFocus());
  const waiting = start !== lastDefault && (active === top || active === lastDefault);
  [lastScope, lastDefault] = [top, start];
  if (!lost && !waiting) return;
  const asks = start instanceof HTMLInputElement && start.type === "text";
  (start && (byKeyboard || asks) ? start : top).focus({ preventScroll: true });
  if (asks) start.select();
}

export function release() {
  scope().focus({ preventScroll: true });
}

export function toDefault() {
  defaultControl()?.focus();
}

/**
 * Use a key that the page has left alone. False leaves it to the browser.
 * @param {string} name
 * @param {boolean} shift
 * @param {(control: HTMLElement) => boolean} offer says whether a control took the key
 */
export function useKey(name, shift, offer) {
  const acts = name === "enter" || name === "space";
  if (name === "tab") return tab(shift);
  if (!current()) {
    if (acts && document.activeElement?.matches("[aria-disabled]")) return true;
    if (!acts && scrollText(name)) return true;
    if (!acts && !(name in WAYS)) return false;
    tapped = null;
    (defaultControl() ?? (acts ? null : controls()[0]))?.focus();
    if (!acts) return true;
  }
  const control = current();
  if (!control || offer(control) || slide(control, name) || scrollText(name)) return true;
  if (acts) control.click();
  if (name in WAYS) nearest(control, WAYS[name])?.focus();
  return acts || name in WAYS;
}

/**
 * In a dialog it goes round. Elsewhere it goes on to the browser's own controls.
 * @param {boolean} backward
 */
function tab(backward) {
  const [all, active] = [controls(), /** @type {HTMLElement} */ (document.activeElement)];
  tapped = null;
  if (!active.matches(CONTROL)) {
    const field = all.find((control) => control.matches("[type=text]"));
    (defaultControl() ?? field ?? all.at(backward ? -1 : 0))?.focus();
    return true;
  }
  if (scope().tagName === "MAIN" || active !== all.at(backward ? 0 : -1)) return false;
  all.at(backward ? -1 : 0)?.focus();
  return true;
}

/**
 * @param {HTMLElement} control
 * @param {string} name
 */
function slide(control, name) {
  const way = WAYS[name]?.[0];
  if (!way || !(control instanceof HTMLInputElement) || control.type !== "range") return false;
  control.valueAsNumber += way * SLIDER_STEP;
  for (const type of ["input", "change"]) control.dispatchEvent(new Event(type, { bubbles: true }));
  return true;
}

/**
 * Text with no control in it is scrolled to its end before the focus moves on.
 * @param {string} name
 */
function scrollText(name) {
  if (!(name in PAGES)) return false;
  return [...scope().querySelectorAll(".scrolls")].some((text) => {
    const before = text.scrollTop;
    if (!text.querySelector(CONTROL)) text.scrollTop += PAGES[name] * text.clientHeight;
    return text.scrollTop !== before;
  });
}

/**
 * Those scrolled out of sight come before whatever is drawn in their direction.
 * @param {HTMLElement} origin
 * @param {[number, number]} way
 */
function nearest(origin, [across, down]) {
  const from = origin.getBoundingClientRect();
  /** @param {HTMLElement} control */
  const cost = (control) => {
    const to = control.getBoundingClientRect();
    const x = [to.x + to.width / 2 - from.x - from.width / 2, (from.width + to.width) / 2];
    const y = [to.y + to.height / 2 - from.y - from.height / 2, (from.height + to.height) / 2];
    const [ahead, aside] = across ? [x, y] : [y, x];
    const [gap, offset] = [ahead[0] * (across || down) - ahead[1], Math.abs(aside[0])];
    if (gap < -OVERLAP) return Infinity;
    return gap + SIDEWAYS_PENALTY * Math.max(0, offset - aside[1]) + offset / 100;
  };
  /** @param {Element} within */
  const best = (within) =>
    controls(within)
      .filter((control) => cost(control) < Infinity)
      .sort((one, other) => cost(one) - cost(other))[0];
  return best(origin.parentElement?.closest(".scrolls") ?? scope()) ?? best(scope());
}
