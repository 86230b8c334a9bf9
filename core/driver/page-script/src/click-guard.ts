// Keeps a click on its element. The page can change between the hit test and the press, often
// because the pointer arrived, and again before the release, often because a field lost the focus.

import { aim } from "./aim.ts";
import { nextFrame } from "./animation.ts";
import { expectOn, inputArrival } from "./arrival.ts";
import { boxesOf, isDrawn, isVisible, overlap, spotsIn } from "./boxes.ts";
import { isDisabled } from "./controls.ts";
import { elementOf } from "./entries.ts";
import { ancestry, elementAt, shadowOf } from "./flat-tree.ts";
import type { AimOptions, AimResult, ClickOutcome, Point } from "./generated/messages.ts";
import { reaches } from "./hit-test.ts";

const PRESS_EVENTS =
  "pointerdown mousedown pointerup mouseup click auxclick dblclick contextmenu".split(" ");
/** Should the core vanish, the page's user gets their clicks back after this many milliseconds. */
const GUARD_LIFE = 10000;
/** How many frames a pressed element may be without a box, as while its hover image loads. */
const COLLAPSE_FRAMES = 20;

/** What has become of the click that is under way. */
interface Guard {
  stop: AbortController;
  target: Element;
  /** Whether the press landed on another element, and so was cancelled. Null before the press. */
  missed: boolean | null;
  /** Where the press was. */
  at: Point | null;
  /** Whether the release is aimed at the target. */
  releaseAimed: boolean;
  /** Whether the release landed on another element all the same. */
  releaseMissed: boolean;
  /** How many of `mousedown` and `mouseup` went to another element. */
  bypassed: number;
  /** Whether the press and the release made a click. */
  clicked: boolean;
}

let guard: Guard | null = null;

export async function aimAndArm(id: number, options: AimOptions): Promise<AimResult> {
  const result = await aim(id, options);
  if (result.points) arm(id);
  return result;
}

/** Until `disarm`, cancels every event of a press that lands on anything but this element. */
function arm(id: number) {
  const target = elementOf(id);
  disarm();
  expectOn("press", target, true);
  const stop = new AbortController();
  const armed: Guard = {
    stop,
    target,
    missed: null,
    at: null,
    releaseAimed: false,
    releaseMissed: false,
    bypassed: 0,
    clicked: false,
  };
  const signal = AbortSignal.any([stop.signal, AbortSignal.timeout(GUARD_LIFE)]);
  const check = (event: Event) => {
    if (!event.isTrusted || !(event instanceof MouseEvent)) return;
    const lands = () => reaches(hitElement(event), target);
    armed.at ??= [event.clientX, event.clientY];
    armed.missed ??= !lands();
    if (event.type === "pointerup" && armed.releaseAimed)
      armed.releaseMissed = !lands() && !isHiddenOrCovered(armed);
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
 * the event itself changes what is hovered, so one is made only if a shadow root or pointer capture
 * hides the real target.
 */
function hitElement(event: MouseEvent) {
  const [first] = event.composedPath();
  const isPlain =
    first instanceof Element &&
    !shadowOf(first) &&
    !(event instanceof PointerEvent && first.hasPointerCapture?.(event.pointerId));
  return isPlain ? first : elementAt(event.clientX, event.clientY);
}

/** Whether the page has answered the press by hiding the target or by putting something over it. */
function isHiddenOrCovered({ target, at }: Guard) {
  if (!target.isConnected || !isDrawn(target) || !at) return true;
  return boxesOf(target).some((box) => overlap(box, new DOMRect(at[0] - 1, at[1] - 1, 2, 2)));
}

/** Where to release the button if the target has moved since the press, else null. */
export async function followPress(): Promise<Point | null> {
  const armed = guard;
  if (!armed?.at || armed.missed) return null;
  for (let frames = 0; frames < COLLAPSE_FRAMES; frames++) {
    armed.releaseAimed = reaches(elementAt(...armed.at), armed.target);
    if (armed.releaseAimed || isHiddenOrCovered(armed)) return null;
    const spots = spotsIn(armed.target, null);
    const spot = spots.find(([x, y]) => reaches(elementAt(x, y), armed.target));
    armed.releaseAimed = spot !== undefined;
    if (spot || isVisible(armed.target)) return spot ?? null;
    await nextFrame();
  }
  return null;
}

/** Removes the guard and says how the click went. */
export function disarm(): ClickOutcome {
  const armed = guard;
  guard = null;
  armed?.stop.abort();
  if (armed && inputArrival().outcome === "nowhere") return "unheard";
  if (armed?.missed || armed?.releaseMissed) return "missed";
  if (!armed?.at || armed.clicked) return "landed";
  // With no click, a control that went away has most likely acted on the press itself.
  const { target, at } = armed;
  if (target.isConnected && isDisabled(target)) return "disabled";
  // An element that is put back into the page at every pointer event gets no mouse event.
  if (target.isConnected) return armed.bypassed === 2 ? "rebuilt" : "landed";
  return ancestry(elementAt(...at)).some((now) => now.isEqualNode(target)) ? "rebuilt" : "landed";
}
