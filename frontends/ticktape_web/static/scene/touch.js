// A board's fingers and wheel, and the invisible buttons that offer its areas to a screen reader.

/** @typedef {[label: string, box: import("./shapes.js").Box, role: string, enabled: boolean]} Area */

const PHASES = {
  pointermove: "move",
  pointerup: "up",
  pointercancel: "cancel",
  lostpointercapture: "cancel",
};
const WHEEL_NOTCH_PIXELS = 50;
const CLICK_FOLLOWS_MS = 500;

export class Controls {
  #element;
  #holder = document.createElement("div");
  /** @type {Set<number>} */
  #down = new Set();
  #touchedAtMs = -Infinity;
  #listening = new AbortController();

  /**
   * @param {HTMLElement} element
   * @param {(finger: number, phase: string, x: number, y: number) => void} touched
   * @param {(away: boolean) => void} scrolled
   * @param {(label: string, place: number) => void} activated
   */
  constructor(element, touched, scrolled, activated) {
    this.#element = element;
    element.classList.add("touchable");
    element.append(this.#holder);
    this.#followPointers(touched);
    this.#followWheel(scrolled);
    this.#on("click", (event) => {
      const place = [...this.#holder.children].indexOf(event.target);
      const byFinger = event.detail > 0 && event.timeStamp - this.#touchedAtMs < CLICK_FOLLOWS_MS;
      if (place >= 0 && !byFinger) activated(event.target.ariaLabel, place);
    });
    // Safari zooms and magnifies in spite of touch-action.
    for (const type of ["touchstart", "touchmove", "gesturestart", "contextmenu"]) {
      this.#on(type, (event) => event.preventDefault());
    }
  }

  /** An element lasts as long as its label or its place does, so that a reader keeps its position.
   * They take no focus, which leaves every key to the game. @param {string} list */
  offer(list) {
    /** @type {Area[]} */
    const areas = JSON.parse(list);
    const spare = new Set(/** @type {HTMLElement[]} */ ([...this.#holder.children]));
    /** @param {(old: HTMLElement) => boolean} fits */
    const take = (fits) => [...spare].find((old) => fits(old) && spare.delete(old));
    const named = areas.map(([label]) => take((old) => old.ariaLabel === label));
    const kept = areas.map(
      ([, box], at) => named[at] ?? take((old) => old.dataset.box === String(box)),
    );
    for (const old of spare) old.remove();
    areas.forEach(([label, box, role, enabled], at) => {
      const element =
        kept[at] ?? Object.assign(document.createElement("div"), { className: "scene-area" });
      Object.assign(element, { role, ariaLabel: label, ariaDisabled: enabled ? null : "true" });
      element.onclick ??= () => {}; // Without one, some screen readers send no click.
      const [left, top, width, height] = box.map((length) => `${length}px`);
      Object.assign(element.style, { left, top, width, height });
      element.dataset.box = String(box);
      const there = this.#holder.children[at] ?? null;
      if (there !== element) this.#holder.insertBefore(element, there);
    });
  }

  close() {
    this.#listening.abort();
  }

  /** @param {string} type @param {(event: any) => void} listener */
  #on(type, listener) {
    this.#element.addEventListener(type, listener, {
      passive: false,
      signal: this.#listening.signal,
    });
  }

  /** @param {(finger: number, phase: string, x: number, y: number) => void} touched */
  #followPointers(touched) {
    /** @param {PointerEvent} event @param {string} phase */
    const passOn = (event, phase) => {
      const { left, top } = this.#element.getBoundingClientRect();
      this.#touchedAtMs = event.timeStamp;
      touched(event.pointerId, phase, event.clientX - left, event.clientY - top);
    };
    this.#on("pointerdown", (event) => {
      if (event.button !== 0 || (event.target.parentNode === this.#holder && isFromReader(event)))
        return;
      this.#element.setPointerCapture(event.pointerId);
      this.#down.add(event.pointerId);
      passOn(event, "down");
    });
    for (const [type, phase] of Object.entries(PHASES)) {
      this.#on(type, (event) => {
        if (!this.#down.has(event.pointerId)) return;
        if (phase !== "move") this.#down.delete(event.pointerId);
        passOn(event, phase);
      });
    }
  }

  /** @param {(away: boolean) => void} scrolled */
  #followWheel(scrolled) {
    let pixels = 0;
    this.#on("wheel", (event) => {
      event.preventDefault();
      pixels += event.deltaY * (event.deltaMode ? WHEEL_NOTCH_PIXELS : 1);
      if (Math.abs(pixels) < WHEEL_NOTCH_PIXELS) return;
      scrolled(pixels < 0);
      pixels = 0;
    });
  }
}

/** Before its click, a screen reader sends a pointer with no size, or in Chrome with no pressure.
 * @param {PointerEvent} event */
function isFromReader({ width, pointerType, pressure }) {
  return (
    width === 0 ||
    (pointerType === "mouse" && pressure === 0 && navigator.userAgent.includes("Chrome"))
  );
}
