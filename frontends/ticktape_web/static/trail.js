/**
 * The browser's history. Away from the menu, there are entries of this page for Back to use up.
 * They are gone forward to again, not made anew: browsers skip entries that no gesture has made.
 */

const SPARE_ENTRIES = 2;
const CANCELLED_AFTER_MS = 1000;
// A frame shares its history with the page around it, whose entries it must not travel over.
const IS_FRAMED = window !== window.top;

let depth = history.state?.depth ?? 0;
let deepest = depth;
let travelling = false;
let givingUp = 0;
let wanted = { inside: false, hash: location.hash };

/**
 * @param {() => void} back the user has pressed Back
 * @param {(hash: string) => void} open the user has given an address: now, and whenever they do
 */
export function follow(back, open) {
  const { navigation } = /** @type {any} */ (window);
  let replaced = false;
  navigation?.addEventListener("currententrychange", (/** @type {any} */ event) => {
    replaced = event.navigationType === "replace";
  });
  const openAddress = () => {
    const { hash } = location;
    history.replaceState({ depth }, "", address(""));
    open(hash);
  };
  const arrived = () => {
    const now = history.state?.depth;
    if (now === undefined) {
      depth += replaced || location.hash === wanted.hash ? 0 : 1;
      deepest = depth;
      // A new address may cancel a step that is under way, and nothing would tell of that.
      if (travelling) givingUp = setTimeout(endTravel, CANCELLED_AFTER_MS);
      openAddress();
    } else if (now !== depth) {
      const pressed = now < depth && !travelling;
      [depth, deepest] = [now, Math.max(deepest, now)];
      if (pressed) back();
      else endTravel();
    }
    settle();
  };
  addEventListener("popstate", arrived);
  addEventListener("hashchange", arrived);
  openAddress();
}

/**
 * @param {boolean} inside whether Back has anything to do in the app
 * @param {string} hash what the address should end in
 */
export function keep(inside, hash) {
  wanted = { inside, hash };
  settle();
}

function endTravel() {
  clearTimeout(givingUp);
  travelling = false;
  settle();
}

function settle() {
  if (travelling || history.state?.depth !== depth) return;
  const target = IS_FRAMED ? depth : wanted.inside ? Math.max(depth, SPARE_ENTRIES) : 0;
  const oldest = Math.min(depth, deepest - history.length + 1);
  const reachable = Math.max(Math.min(target, deepest), oldest);
  if (reachable !== depth) {
    travelling = true;
    history.go(reachable - depth);
    return;
  }
  while (depth < target) {
    deepest = ++depth;
    history.pushState({ depth }, "", address(wanted.hash));
  }
  if (location.hash !== wanted.hash) history.replaceState({ depth }, "", address(wanted.hash));
}

/** @param {string} hash */
function address(hash) {
  return location.pathname + location.search + hash;
}
