/** Makes the changes that `browser/pages/patches.py` finds. Elements go by number. */

export const root = /** @type {HTMLElement} */ (document.getElementById("app"));

const elements = new Map([[0, root]]);
/** @type {WeakMap<Element, number>} */
const numbers = new WeakMap();
const listSizes = new ResizeObserver((entries) => {
  for (const { target } of entries) target.dispatchEvent(new Event("scroll"));
});
/** @type {Set<HTMLElement>} */
const listsToReveal = new Set();

/** @param {number} number */
export function element(number) {
  return /** @type {HTMLElement} */ (elements.get(number));
}

/** @param {Element} of */
export function numberOf(of) {
  return numbers.get(of) ?? -1;
}

/** @param {string} changes as JSON */
export function apply(changes) {
  for (const [name, ...details] of JSON.parse(changes)) CHANGES[name](...details);
  for (const list of listsToReveal) revealSelection(list);
  listsToReveal.clear();
}

/** @type {Record<string, (...details: any[]) => void>} */
const CHANGES = {
  make(number, tag, ...classes) {
    const made = document.createElement(tag);
    if (classes.length) made.classList.add(...classes);
    if (classes.includes("scrolls")) made.tabIndex = -1; // The arrows scroll it: see focus.js.
    elements.set(number, made);
    numbers.set(made, number);
  },
  drop(number) {
    listSizes.unobserve(element(number));
    elements.delete(number);
  },
  text(number, text) {
    element(number).textContent = text;
  },
  variable(number, name, value) {
    element(number).style.setProperty(name, value);
  },
  attribute(number, name, value) {
    const target = element(number);
    if (value === null) target.removeAttribute(name);
    else target.setAttribute(name, value);
    if (name === "value" && target instanceof HTMLInputElement) showValue(target);
    if (name === "aria-activedescendant") {
      listSizes.observe(target);
      listsToReveal.add(target);
    }
  },
  /** Children that stay are not moved: that would take the focus from them. */
  hold(number, held) {
    const parent = element(number);
    const wanted = new Set(held.map(element));
    for (const child of [...parent.childNodes]) if (!wanted.has(child)) child.remove();
    let next = parent.firstChild;
    for (const child of /** @type {Set<HTMLElement>} */ (wanted)) {
      if (child === next) next = child.nextSibling;
      else parent.insertBefore(child, next);
    }
  },
};

/**
 * Put the page's value in a field, in place of what was typed.
 * @param {HTMLInputElement} field
 */
export function showValue(field) {
  const halfTyped = "loose" in field.dataset && field === document.activeElement;
  if (!halfTyped && field.value !== field.defaultValue) field.value = field.defaultValue;
}

/** @param {HTMLElement} list */
function revealSelection(list) {
  const row = list.querySelector("[aria-selected=true]");
  if (!(row instanceof HTMLElement)) return;
  const lowest = row.offsetTop + row.offsetHeight - list.clientHeight;
  list.scrollTop = Math.min(row.offsetTop, Math.max(list.scrollTop, lowest));
}
