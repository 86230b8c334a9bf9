// Keeps a click on its element. The page can change between the hit test and the press, often
// because the pointer arrived, and again before the release, often because a field lost the focus.

const PRESS_EVENTS =
  "pointerdown mousedown pointerup mouseup click auxclick dblclick contextmenu".split(" ");
/** Should the core vanish, the page's user gets their clicks back after this many milliseconds. */
const GUARD_LIFE = 10000;
/** How many frames a pressed element may be without a box, as while its hover image loads. */
const COLLAPSE_FRAMES = 20;

/**
 * @typedef {object} Guard
 * @property {AbortController} stop
 * @property {Element} target
 * @property {boolean | null} missed Whether the press was stopped.
 * @property {[number, number] | null} at Where the press was.
 * @property {boolean} due Whether the release is aimed at the target.
 * @property {boolean} astray Whether it then landed elsewhere.
 * @property {number} bypassed How many of `mousedown` and `mouseup` went to another element.
 * @property {boolean} clicked Whether the press and the release made a click.
 */

/** @type {Guard | null} */
let guard = null;

/**
 * @param {number} id
 * @param {AimOptions} options
 */
async function aimAndArm(id, options) {
  const sighting = await aim(id, options);
  if (sighting.points) arm(id);
  return sighting;
}

/** @param {number} id */
function arm(id) {
  const target = elementOf(id);
  disarm();
  const stop = new AbortController();
  /** @type {Guard} */
  const armed = {
    stop,
    target,
    missed: null,
    at: null,
    due: false,
    astray: false,
    bypassed: 0,
    clicked: false,
  };
  const signal = AbortSignal.any([stop.signal, AbortSignal.timeout(GUARD_LIFE)]);
  const check = (/** @type {Event} */ event) => {
    if (!event.isTrusted || !(event instanceof MouseEvent)) return;
    const lands = () => reaches(struck(event), target);
    armed.at ??= [event.clientX, event.clientY];
    armed.missed ??= !lands();
    if (event.type === "pointerup" && armed.due) armed.astray = !lands() && !hasMadeWay(armed);
    if (event.type.startsWith("mouse") && !lands()) armed.bypassed++;
    armed.clicked ||= /click|contextmenu/.test(event.type);
    if (!armed.missed) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  for (const type of PRESS_EVENTS) addEventListener(type, check, { capture: true, signal });
  guard = armed;
}

/**
 * The element under the pointer when the event was sent. A new hit test may find another, because
 * the event itself has changed what is hovered. It is asked only where the event hides the answer.
 * @param {MouseEvent} event
 */
function struck(event) {
  const [first] = event.composedPath();
  const isPlain =
    first instanceof Element &&
    !shadowOf(first) &&
    !(event instanceof PointerEvent && first.hasPointerCapture?.(event.pointerId));
  return isPlain ? first : elementAt(event.clientX, event.clientY);
}

/**
 * Whether the page has answered the press by hiding the target or by putting something over it.
 * @param {Guard} armed
 */
function hasMadeWay({ target, at }) {
  if (!target.isConnected || !isDrawn(target) || !at) return true;
  return boxesOf(target).some((box) => overlap(box, new DOMRect(at[0] - 1, at[1] - 1, 2, 2)));
}

/** Where to release the button if the target has moved since the press, else null. */
async function followPress() {
  const armed = guard;
  if (!armed?.at || armed.missed) return null;
  for (let frames = 0; frames < COLLAPSE_FRAMES; frames++) {
    armed.due = reaches(elementAt(...armed.at), armed.target);
    if (armed.due || hasMadeWay(armed)) return null;
    const spots = spotsIn(armed.target, null);
    const spot = spots.find(([x, y]) => reaches(elementAt(x, y), armed.target));
    armed.due = spot !== undefined;
    if (spot || isVisible(armed.target)) return spot ?? null;
    await nextFrame();
  }
  return null;
}

/** Says how the click went. */
function disarm() {
  const armed = guard;
  guard = null;
  armed?.stop.abort();
  if (armed?.missed || armed?.astray) return "missed";
  if (!armed?.at || armed.clicked) return "landed";
  // With no click, a control that went away has most likely acted on the press itself.
  const { target, at } = armed;
  if (target.isConnected && isDisabled(target)) return "disabled";
  // An element that is put back into the page at every pointer event gets no mouse event.
  if (target.isConnected) return armed.bypassed === 2 ? "rebuilt" : "landed";
  return lineage(elementAt(...at)).some((now) => now.isEqualNode(target)) ? "rebuilt" : "landed";
}

let dropped = false;
listen(window, "drop", () => {
  dropped = true;
});

/** Whether a drop has fired here since this was last asked. */
function takeDrop() {
  const seen = dropped;
  dropped = false;
  return seen;
}
