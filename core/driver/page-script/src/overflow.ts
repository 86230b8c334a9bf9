// Whether a box scrolls, and how far it can.

import type { Axis } from "./generated/messages.ts";

export function pageBox() {
  return document.scrollingElement ?? document.documentElement;
}

/** Whether a person could scroll the element along `axis`. */
export function scrollsOn(element: Element, axis: Axis) {
  const overflow = (it: Element) => getComputedStyle(it)[axis === "y" ? "overflowY" : "overflowX"];
  const spare =
    axis === "y"
      ? element.scrollHeight - element.clientHeight
      : element.scrollWidth - element.clientWidth;
  if (spare <= 1) return false;
  // The viewport takes its overflow from the root, or failing that from the body.
  const root = document.documentElement;
  const source = overflow(root) === "visible" ? (document.body ?? root) : root;
  if (element === pageBox()) return !/hidden|clip/.test(overflow(source));
  return element !== source && /auto|scroll/.test(overflow(element));
}

/** How many pixels the box can still move along `axis`, forwards or back. */
export function roomToScroll(box: Element, axis: Axis, sign: number) {
  const span =
    axis === "y" ? box.scrollHeight - box.clientHeight : box.scrollWidth - box.clientWidth;
  const at = axis === "y" ? box.scrollTop : box.scrollLeft;
  const { direction, flexDirection } = getComputedStyle(box);
  // Right-to-left and reversed boxes count from their far end, in negative numbers.
  const reversed =
    axis === "y"
      ? flexDirection === "column-reverse"
      : (direction === "rtl") !== (flexDirection === "row-reverse");
  const fromStart = at < 0 || (reversed && at === 0) ? span + at : at;
  return Math.max(0, Math.floor(sign > 0 ? span - fromStart : fromStart));
}
