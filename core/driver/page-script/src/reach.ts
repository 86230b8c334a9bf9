// The area in which a person could see something, with as much scrolling as they like.

import type { Axis } from "./generated/messages.ts";
import { pageBox, roomToScroll, scrollsOn } from "./overflow.ts";

/** In the viewport's coordinates. A side that scrolling can push on for ever is infinite. */
export interface Area {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

export const EVERYWHERE: Area = {
  left: -Infinity,
  top: -Infinity,
  right: Infinity,
  bottom: Infinity,
};
export const NOWHERE: Area = { left: 0, top: 0, right: 0, bottom: 0 };
/** Less than this many pixels of something can't be seen. */
const SLIVER = 0.5;
/** Nothing can be read in the edge of a drawer that sticks out by less than this. */
const EDGE = 10;
const SIDES = { x: ["left", "right"], y: ["top", "bottom"] } as const;

export function viewportArea(): Area {
  return { left: 0, top: 0, right: innerWidth, bottom: innerHeight };
}

export function pageArea() {
  const area = viewportArea();
  for (const axis of ["x", "y"] as const) {
    if (scrollsOn(pageBox(), axis)) widen(area, area, pageBox(), axis, 1);
  }
  // The viewport takes its direction from the body.
  if (area.right === Infinity && getComputedStyle(document.body ?? pageBox()).direction === "rtl")
    area.left = -Infinity;
  return area;
}

/**
 * What a box that clips leaves of `outer` for its content.
 * @param byScript Whether a script scrolls it. Only asked of a box that hides some of its content.
 */
export function areaInside(
  element: Element,
  box: DOMRect,
  outer: Area,
  computed: CSSStyleDeclaration,
  byScript: () => boolean,
) {
  const area = { ...outer };
  for (const axis of ["x", "y"] as const) {
    const overflow = axis === "x" ? computed.overflowX : computed.overflowY;
    if (overflow === "visible") continue;
    const [start, end] = SIDES[axis];
    area[start] = Math.max(outer[start], box[start]);
    area[end] = Math.min(outer[end], box[end]);
    const room = axis === "x" ? element.clientWidth : element.clientHeight;
    if (room === 0 || area[end] - area[start] < SLIVER) return NOWHERE;
    if (!spills(element, axis)) continue;
    if (/auto|scroll/.test(overflow)) {
      widen(area, box, element, axis, (box[end] - box[start]) / room);
    } else if (byScript()) {
      return EVERYWHERE;
    }
  }
  return area;
}

/** Takes in all that `scroller`, which is drawn in `box` at about `scale`, can scroll to. */
function widen(area: Area, box: Area, scroller: Element, axis: Axis, scale: number) {
  const [start, end] = SIDES[axis];
  area[start] = box[start] - roomToScroll(scroller, axis, -1) * Math.max(1, scale);
  area[end] = Infinity;
}

/** Whether the element's content is larger than it is. */
export function spills(element: Element, axis: Axis) {
  return axis === "x"
    ? element.scrollWidth > element.clientWidth + 1
    : element.scrollHeight > element.clientHeight + 1;
}

export function touches(box: Area, area: Area) {
  const across = Math.min(box.right, area.right) - Math.max(box.left, area.left);
  const down = Math.min(box.bottom, area.bottom) - Math.max(box.top, area.top);
  return across >= Math.min(EDGE, (box.right - box.left) / 10) && down >= SLIVER;
}

export function holds(area: Area, box: Area) {
  const across = box.left > area.left - 1 && box.right < area.right + 1;
  return across && box.top > area.top - 1 && box.bottom < area.bottom + 1;
}

/** Whether the element's box is the one that its positioned descendants are placed and clipped in. */
export function containsPositioned(computed: CSSStyleDeclaration, fixed: boolean) {
  if (!fixed && computed.position !== "static") return true;
  const { transform, translate, scale, rotate, perspective, filter, backdropFilter } = computed;
  return (
    [transform, translate, scale, rotate, perspective, filter, backdropFilter].some(
      (value) => value !== "none",
    ) ||
    /transform|filter|perspective/.test(computed.willChange) ||
    /paint|layout|strict|content/.test(computed.contain)
  );
}

/** Whether a `clip-path` leaves nothing of the box. */
export function masksAll(path: string, { width, height }: DOMRect) {
  const [, shape, inside = ""] = /^(inset|circle|ellipse|polygon)\((.*)\)/.exec(path) ?? [];
  const pixels = (length = "", whole = 0) =>
    Number.parseFloat(length) * (length.endsWith("%") ? whole / 100 : 1);
  if (shape === "polygon") {
    const points = inside.split(", ").map((point) => point.split(" "));
    return [width, height].some((whole, axis) => {
      const places = points.map((point) => pixels(point[axis], whole));
      return Math.max(...places) - Math.min(...places) < SLIVER;
    });
  }
  if (shape !== "inset") return shape !== undefined && Number.parseFloat(inside) === 0;
  const sides = inside.replace(/ round.*/, "").split(" ");
  const [top, right = top, bottom = top, left = right] = sides;
  return (
    pixels(top, height) + pixels(bottom, height) > height - SLIVER ||
    pixels(left, width) + pixels(right, width) > width - SLIVER
  );
}
