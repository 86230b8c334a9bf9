// Stops a click that is about to land on the wrong element. The page can change between the hit
// test and the press, and often does, because the pointer arrived.

const PRESS_EVENTS =
  "pointerdown mousedown pointerup mouseup click auxclick dblclick contextmenu".split(" ");
/** Should the core vanish, the page's user gets their clicks back after this many milliseconds. */
const GUARD_LIFE = 10000;

/** @type {{ stop: AbortController, missed: boolean | null } | null} */
let guard = null;

/** @param {number} id */
function arm(id) {
  const target = elementOf(id);
  disarm();
  const armed = { stop: new AbortController(), missed: /** @type {boolean | null} */ (null) };
  const signal = AbortSignal.any([armed.stop.signal, AbortSignal.timeout(GUARD_LIFE)]);
  const check = (/** @type {Event} */ event) => {
    if (!event.isTrusted || !(event instanceof MouseEvent)) return;
    armed.missed ??= !reaches(elementAt(event.clientX, event.clientY), target);
    if (!armed.missed) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  for (const type of PRESS_EVENTS) addEventListener(type, check, { capture: true, signal });
  guard = armed;
}

/** Says whether a press was stopped. */
function disarm() {
  const missed = guard?.missed === true;
  guard?.stop.abort();
  guard = null;
  return missed;
}
