// Tells whether input that the core sent reached this document, and which element. The browser
// drops input without a word while it shows a prompt of its own.

import { matchesSelector } from "./dom.ts";
import { elementOf, idOf } from "./entries.ts";
import { ancestry, elementAt, focusedElement } from "./flat-tree.ts";
import type { Arrival, InputKind } from "./generated/messages.ts";
import { reaches } from "./hit-test.ts";
import { countInput } from "./input-end.ts";
import { shadowRoots } from "./shadow-roots.ts";

const EVENTS: Record<InputKind, string[]> = {
  pointer: ["pointerover", "pointermove", "mousemove", "pointerdown", "wheel"],
  press: ["pointerdown", "mousedown"],
  keys: ["keydown", "beforeinput", "input"],
};
/** Elements whose input goes to another document. */
export const FRAMES = "iframe, frame, embed, object, fencedframe";
/** Controls whose pop-up the browser draws, and gives the input to, while it is open. */
const OPEN_PICKER = ":is(select:open, input:open)";
/** The listeners go after this many milliseconds, should the core never ask. */
const LISTENER_LIFE = 60000;

interface Expectation {
  kind: InputKind;
  aimedAt: Element | null;
  /** The element that must get it, or null if any will do. */
  target: Element | null;
  stop: AbortController;
  /** The browser's count of such events beforehand. */
  counted: number;
  /** Whether the input may rightly go where this document can't see it. */
  unseen: boolean;
  arrived: boolean;
  /** Another element that got it. */
  other: Element | null;
}

let expected: Expectation | null = null;
/** Whether a listener of the page's has been seen to keep events from ours. */
let isPreempted = false;

export function expectInput(kind: InputKind, id: number | null, exact: boolean) {
  expectOn(kind, id === null ? null : elementOf(id), exact);
}

/**
 * Starts listening for input, and gives the signal that ends that.
 * @param element Where it is aimed.
 * @param exact Whether it is a fault if another element gets it.
 */
export function expectOn(kind: InputKind, element: Element | null, exact: boolean) {
  expected?.stop.abort();
  const focused = focusedElement();
  const own: Expectation = {
    kind,
    aimedAt: element,
    target: exact ? element : null,
    stop: new AbortController(),
    counted: countOf(kind),
    unseen:
      document.contentType === "application/pdf" ||
      (focused !== null && matchesSelector(focused, OPEN_PICKER)) ||
      (element !== null && matchesSelector(element, FRAMES)) ||
      (element !== null && exact && kind !== "keys" && holdsFrame(element)),
    arrived: false,
    other: null,
  };
  const hear = (event: Event) => {
    const [first] = event.composedPath();
    if (!event.isTrusted || own.arrived) return;
    const heard = first instanceof Element ? first : null;
    own.arrived = own.target === null || isFor(own.target, heard, event);
    own.other ??= heard;
  };
  const signal = AbortSignal.any([own.stop.signal, AbortSignal.timeout(LISTENER_LIFE)]);
  for (const type of EVENTS[kind]) {
    addEventListener(type, hear, { capture: true, passive: true, signal });
  }
  countInput(signal);
  expected = own;
  return signal;
}

/** An event from a closed shadow root names only the host, so the real element is looked up. */
function isFor(target: Element, heard: Element | null, event: Event) {
  if (reaches(heard, target)) return true;
  if (event instanceof MouseEvent) return reaches(elementAt(event.clientX, event.clientY), target);
  // In an editor the keys go to its outermost element, not to the paragraph that was named.
  const focused = focusedElement();
  return (
    reaches(focused, target) ||
    (focused instanceof HTMLElement &&
      focused.isContentEditable &&
      ancestry(target).includes(focused))
  );
}

function holdsFrame(element: Element) {
  return (
    Element.prototype.querySelector.call(element, FRAMES) !== null ||
    shadowRoots.some((root) => root.querySelector(FRAMES) && ancestry(root.host).includes(element))
  );
}

/**
 * The browser counts most trusted events, even those that an earlier listener keeps from ours, and
 * even where scripts are off.
 */
function countOf(kind: InputKind) {
  return EVENTS[kind].reduce((sum, type) => sum + (performance.eventCounts.get(type) ?? 0), 0);
}

/** What has become of the expected input so far. */
export function inputArrival(): Arrival {
  if (!expected) return { outcome: "arrived" };
  const { kind, aimedAt, target, other, counted, unseen, stop } = expected;
  const onlyCounted = !expected.arrived && !other && countOf(kind) > counted;
  isPreempted ||= onlyCounted;
  // A pointer that was already there enters nothing, so the browser counts nothing.
  const under = isPreempted ? aimedAt : target;
  const hovered = kind === "pointer" && under !== null && matchesSelector(under, ":hover");
  // A page may swap an element for its live version as soon as the pointer or the focus comes.
  const replaced = other !== null && !target?.isConnected;
  if (expected.arrived || onlyCounted || hovered || replaced || (unseen && !other)) {
    stop.abort();
    return { outcome: "arrived" };
  }
  return other ? { outcome: "elsewhere", id: idOf(other) } : { outcome: "nowhere" };
}
