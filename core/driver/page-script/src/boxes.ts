// Where an element is drawn, and whether it can be seen.

import { ancestry, flatChildren, flatParent } from "./flat-tree.ts";
import type { Point } from "./generated/messages.ts";

/** Where to try within a box, as fractions of it: the middle first. */
const SPOTS = [0.5, 0.25, 0.75, 0.05, 0.95];

/** Whether the element has a box that a person could see, were it scrolled to. */
export function isVisible(element: Element): boolean {
  return isDrawn(element) && boxesOf(element).length > 0;
}

/** Whether nothing hides the element, whatever its size. */
export function isDrawn(element: Element) {
  const boxed = ancestry(imageOf(element) ?? element).find(
    (at) => getComputedStyle(at).display !== "contents",
  );
  return Boolean(boxed?.checkVisibility()) && getComputedStyle(element).visibility === "visible";
}

/** The image that an `<area>` is part of. */
export function imageOf(element: Element) {
  const map = element instanceof HTMLAreaElement && element.closest("map");
  return (map && [...document.images].find((image) => image.useMap === `#${map.name}`)) || null;
}

/** The element's boxes that have an area or, if it has none, those of its content. */
export function boxesOf(element: Element): DOMRect[] {
  const solid = (box: DOMRect) => box.width > 0 && box.height > 0;
  const image = imageOf(element);
  if (image) return [areaBox(element as HTMLAreaElement, image)].filter(solid);
  const own = [...element.getClientRects()].filter(solid);
  if (own.length > 0 || getComputedStyle(element).overflow !== "visible") return own;
  const range = document.createRange();
  return flatChildren(element).flatMap((node) => {
    if (node instanceof Element) return boxesOf(node);
    range.selectNode(node);
    return [...range.getClientRects()].filter(solid);
  });
}

/** The element's box or, for one that has none of its own, the box around its content. */
export function outerBox(element: Element) {
  const own = element.getBoundingClientRect();
  const boxes = own.width > 0 && own.height > 0 ? [] : boxesOf(element);
  return boxes.reduce((all, box) => {
    const [x, y] = [Math.min(all.x, box.x), Math.min(all.y, box.y)];
    return new DOMRect(
      x,
      y,
      Math.max(all.right, box.right) - x,
      Math.max(all.bottom, box.bottom) - y,
    );
  }, boxes[0] ?? own);
}

/** What to scroll to for an element: a `display: contents` one has only its children's boxes. */
export function firstBoxed(element: Element): Element {
  if (getComputedStyle(element).display !== "contents") return element;
  const child = flatChildren(element).find((it) => it instanceof Element && isVisible(it));
  if (child instanceof Element) return firstBoxed(child);
  return ancestry(element).find((at) => at.checkVisibility()) ?? element;
}

/** The rectangle around an `<area>`, whatever its shape. */
function areaBox(area: HTMLAreaElement, image: HTMLImageElement) {
  const box = image.getBoundingClientRect();
  let numbers = (area.coords.match(/-?[\d.]+/g) ?? []).map(Number);
  const [x = 0, y = 0, radius = 0] = numbers;
  if (numbers.length < 3) return box;
  if (numbers.length === 3) numbers = [x - radius, y - radius, x + radius, y + radius];
  const xs = numbers.filter((_, index) => index % 2 === 0);
  const ys = numbers.filter((_, index) => index % 2 === 1);
  const [left, top] = [Math.min(...xs), Math.min(...ys)];
  return new DOMRect(box.x + left, box.y + top, Math.max(...xs) - left, Math.max(...ys) - top);
}

export function overlap(a: DOMRect, b: DOMRect) {
  const [x, y] = [Math.max(a.left, b.left), Math.max(a.top, b.top)];
  const [width, height] = [Math.min(a.right, b.right) - x, Math.min(a.bottom, b.bottom) - y];
  return width > 0 && height > 0 ? new DOMRect(x, y, width, height) : null;
}

/** The points to try on an element: `position` if given, else a grid over its unclipped boxes. */
export function spotsIn(element: Element, position: Point | null, parts?: DOMRect[]): Point[] {
  if (position) {
    const { x, y } = element.getBoundingClientRect();
    return [[x + position[0], y + position[1]]];
  }
  let clip = new DOMRect(0, 0, innerWidth, innerHeight);
  const boxes = (parts ?? boxesOf(element)).slice(0, 8);
  for (const ancestor of ancestry(flatParent(element))) {
    if (getComputedStyle(ancestor).overflow === "visible") continue;
    const inner = overlap(clip, ancestor.getBoundingClientRect());
    // An ancestor that holds none of the element may not be clipping it; the hit test will tell.
    if (inner && boxes.some((box) => overlap(box, inner))) clip = inner;
  }
  return boxes.flatMap((whole) => {
    const box = overlap(whole, clip);
    if (!box) return [];
    return SPOTS.flatMap((down) =>
      SPOTS.map((across): Point => [box.x + box.width * across, box.y + box.height * down]),
    );
  });
}

export function viewportSize(): [width: number, height: number] {
  return [innerWidth, innerHeight];
}

export function viewportSpots(): Point[] {
  return SPOTS.flatMap((y) => SPOTS.map((x): Point => [innerWidth * x, innerHeight * y]));
}
