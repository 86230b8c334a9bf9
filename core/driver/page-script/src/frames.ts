// Carries points from an iframe's viewport into the viewport of the document around it.

import { holdsStill, mayBeMoving } from "./animation.ts";
import { isVisible } from "./boxes.ts";
import { elementOf, idOf } from "./entries.ts";
import { elementAt } from "./flat-tree.ts";
import type { AimResult, FrameOrigin, Point } from "./generated/messages.ts";
import { coverOf } from "./hit-test.ts";

/**
 * Maps points of a frame's viewport into this document's, and keeps those that reach the frame.
 * @param id The frame's element.
 * @param still Whether a moving frame is refused.
 * @param scrolled Whether the frame's content has just been scrolled to.
 */
export async function throughFrame(
  id: number,
  points: Point[],
  still: boolean,
  scrolled: boolean,
): Promise<AimResult> {
  const frame = elementOf(id);
  // A scroll that starts in another process reaches this one a little later.
  if (scrolled || (still && mayBeMoving(frame))) {
    if (!(await holdsStill(frame))) return { problem: "moving" };
  }
  const { x, y, scale } = frameOrigin(id);
  const mapped = points.map(([px, py]) => ({ x: x + px * scale, y: y + py * scale }));
  const hits = mapped.map((point) => elementAt(point.x, point.y));
  const open = mapped.filter((_, index) => hits[index] === frame);
  if (open.length > 0 || points.length === 0) return { points: open.map((it) => [it.x, it.y]) };
  if (!isVisible(frame)) return { problem: "hidden" };
  const cover = hits.flatMap((hit) => (hit && coverOf(hit, frame)) ?? [])[0];
  return cover ? { problem: "covered", by: idOf(cover) } : { problem: "outside" };
}

/** The element `only`, or else the visible frame elements outside shadow roots, each after its id. */
export function frameElements(only: number | null): [number, Element][] {
  if (only !== null) return [[only, elementOf(only)]];
  const frames = [...document.querySelectorAll("iframe, frame")];
  return frames.filter((it) => it.checkVisibility()).map((it) => [idOf(it), it]);
}

/** Where a frame's viewport starts in this document's, and how much it is scaled. */
export function frameOrigin(id: number): FrameOrigin {
  const frame = elementOf(id) as HTMLElement;
  const box = frame.getBoundingClientRect();
  const computed = getComputedStyle(frame);
  const exact = frame.offsetWidth === 0 || Math.abs(box.width - frame.offsetWidth) < 1;
  const scale = exact ? 1 : box.width / frame.offsetWidth;
  return {
    x: box.x + (frame.clientLeft + Number.parseFloat(computed.paddingLeft)) * scale,
    y: box.y + (frame.clientTop + Number.parseFloat(computed.paddingTop)) * scale,
    scale,
  };
}
