// Which box scrolls, and how far it went.

import { IS_TOP } from "./aim.ts";
import { nextFrame } from "./animation.ts";
import { expectOn, FRAMES } from "./arrival.ts";
import { firstBoxed, spotsIn, viewportSpots } from "./boxes.ts";
import { SCRIPTLESS } from "./changes.ts";
import { matchesSelector } from "./dom.ts";
import { hasScrolled, watchScroll } from "./effects/scroll-frame.ts";
import { byId, elementOf, entryOf, idOf } from "./entries.ts";
import { ancestry, elementAt } from "./flat-tree.ts";
import type { Axis, Point, ScrollMovement, ScrollPlan } from "./generated/messages.ts";
import { isModal, isReachable } from "./modal.ts";
import { pageBox, roomToScroll, scrollsOn } from "./overflow.ts";
import { SCROLLS } from "./style.ts";

/** How many frames a wheel gets to start a scroll, and how many for the scroll to end. */
const STARTING_FRAMES = 20;
const MOST_FRAMES = 90;

/** The boxes that `markScroll` noted, each with its scroll position at that time. */
let marked: [box: Element, left: number, top: number][] = [];

/** The boxes that a wheel over the element may move, nearest first. */
function scrollersOf(element: Element | null, axis: Axis) {
  const line = ancestry(element);
  const fixed = line.findIndex((at) => getComputedStyle(at).position === "fixed");
  const inner = line.slice(0, fixed < 0 ? undefined : fixed + 1).filter((at) => at !== pageBox());
  return [...inner, pageBox()].filter((box) => scrollsOn(box, axis));
}

/**
 * Picks the box to scroll and a point where the wheel would move it and nothing else. Marks the
 * box, and listens for the wheel.
 * @param id The box or something in it; null for the page or its largest box.
 */
export function planScroll(id: number | null, axis: Axis, sign: number): ScrollPlan | null {
  const box = id === null ? mainScroller(axis) : scrollersOf(elementOf(id), axis)[0];
  if (!box) return null;
  const page = box === pageBox();
  const spots = () => (page ? viewportSpots() : spotsIn(box, null));
  const takes = ([x, y]: Point) => {
    const hit = elementAt(x, y);
    if (hit?.matches("iframe, frame")) return false;
    return (
      scrollersOf(hit, axis).find((it) => it === box || roomToScroll(it, axis, sign) > 0) === box
    );
  };
  if (!page && !spots().some(takes)) box.scrollIntoView({ block: "nearest", behavior: "instant" });
  markScroll(idOf(box));
  expectOn("pointer", box, false);
  return {
    id: idOf(box),
    room: roomToScroll(box, axis, sign),
    size: axis === "y" ? box.clientHeight : box.clientWidth,
    // Only in a frame can a point still turn out to be covered.
    points: IS_TOP ? [spots().find(takes)].filter((it) => it !== undefined) : spots().filter(takes),
  };
}

/** As `planScroll`, unless the element is a frame, whose own document comes first. */
export function planScrollAround(id: number, axis: Axis, sign: number) {
  return matchesSelector(elementOf(id), FRAMES) ? null : planScroll(id, axis, sign);
}

/** What to scroll when no element is named: a modal's box, else the page, else the largest box. */
function mainScroller(axis: Axis) {
  const area = (box: Element) => box.clientWidth * box.clientHeight;
  const reachable = [...byId.values()]
    .filter(({ style, element }) => style & SCROLLS && scrollsOn(element, axis))
    .map((entry) => entry.element)
    .sort((a, b) => area(b) - area(a));
  const inModal = reachable.find((box) => ancestry(box).some((at) => isModal(entryOf(at))));
  if (inModal) return inModal;
  if (scrollsOn(pageBox(), axis)) return pageBox();
  return reachable.find((box) => isReachable(box)) ?? reachable[0];
}

/** Remembers where the boxes around an element stand. */
export function markScroll(id: number) {
  const boxes = new Set([...ancestry(elementOf(id)), pageBox()]);
  marked = [...boxes].map((box) => [box, box.scrollLeft, box.scrollTop]);
  watchScroll();
}

/** As `scrollSince`, once the boxes rest. The browser answers for a wheel before anything moves. */
export async function followScroll(dx: number, dy: number, nearest: boolean) {
  const hasArrived = ({ x, y }: ScrollMovement) => Math.abs(x - dx) < 1.5 && Math.abs(y - dy) < 1.5;
  let now = scrollSince(dx, dy, nearest);
  if (hasScrolled() && hasArrived(now)) return now;
  for (let frame = 0; frame < MOST_FRAMES; frame++) {
    const last = frame > 0 ? now : null;
    await nextFrame();
    now = scrollSince(dx, dy, nearest);
    const began = now.x !== 0 || now.y !== 0 || frame >= STARTING_FRAMES;
    if (hasArrived(now) || now.atEnd || (began && now.x === last?.x && now.y === last.y)) break;
  }
  return now;
}

/**
 * How far the marked boxes have moved, and whether any could go further that way.
 * @param nearest Whether only the nearest box that scrolls counts.
 */
function scrollSince(dx: number, dy: number, nearest: boolean): ScrollMovement {
  const [axis, sign]: [Axis, number] = Math.abs(dx) > Math.abs(dy) ? ["x", dx] : ["y", dy];
  const moved = marked.find(([box, x, y]) => box.scrollLeft !== x || box.scrollTop !== y);
  const scrollers = marked.map(([box]) => box).filter((box) => scrollsOn(box, axis));
  const candidates = moved ? [moved[0]] : scrollers.slice(0, nearest ? 1 : undefined);
  return {
    x: moved ? Math.round(moved[0].scrollLeft - moved[1]) : 0,
    y: moved ? Math.round(moved[0].scrollTop - moved[2]) : 0,
    timeless: SCRIPTLESS,
    scrollable: candidates.length > 0,
    atEnd: candidates.every((box) => roomToScroll(box, axis, sign) === 0),
  };
}

/** Scrolls a box that the wheel can't reach. */
export function scrollByScript(id: number, left: number, top: number) {
  elementOf(id).scrollBy({ left, top, behavior: "instant" });
}

export function bringIntoView(id: number) {
  firstBoxed(elementOf(id)).scrollIntoView({
    block: "center",
    inline: "nearest",
    behavior: "instant",
  });
}
