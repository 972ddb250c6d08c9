/**
 * The browser's history. Away from the menu, there are entries of this page for Back to use up.
 * They are gone forward to again, not made anew: browsers skip entries that no gesture has made.
 */

const SPARE_ENTRIES = 2;
const PATIENCE_MS = 1000;

let depth = history.state?.depth ?? 0;
let deepest = depth;
/** @type {{depth: number, since: number} | null} */
let travel = null;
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
      depth = deepest = depth + (replaced || location.hash === wanted.hash ? 0 : 1);
      travel = null;
      openAddress();
    } else if (now !== depth) {
      const pressed = now < depth && now !== travel?.depth;
      [depth, deepest, travel] = [now, Math.max(deepest, now), null];
      if (pressed) back();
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

function settle() {
  const unheard = history.state?.depth !== depth;
  if (unheard || (travel && performance.now() < travel.since + PATIENCE_MS)) return;
  const target = wanted.inside ? Math.max(depth, SPARE_ENTRIES) : 0;
  const reachable = Math.max(Math.min(target, deepest), depth - history.length + 1);
  if (reachable !== depth) {
    travel = { depth: reachable, since: performance.now() };
    history.go(reachable - depth);
    setTimeout(settle, PATIENCE_MS);
    return;
  }
  while (depth < target) history.pushState({ depth: (deepest = ++depth) }, "", address(wanted.hash));
  if (location.hash !== wanted.hash) history.replaceState({ depth }, "", address(wanted.hash));
}

/** @param {string} hash */
function address(hash) {
  return location.pathname + location.search + hash;
}
