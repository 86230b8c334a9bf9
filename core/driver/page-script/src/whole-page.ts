// Readies the page for a picture of all of it: has it load what it loads lazily, and makes a box
// that scrolls as tall as its content. Animations do that, so the page sees no mutation.

import { nextFrame } from "./animation.ts";
import { isVisible } from "./boxes.ts";
import { byId, elementOf, idOf } from "./entries.ts";
import { ancestry } from "./flat-tree.ts";
import type { ScrollingBox } from "./generated/messages.ts";
import { pageBox, scrollsOn } from "./overflow.ts";
import { SCROLLS } from "./style.ts";

/** Should the core vanish, the page is put back after this many milliseconds. */
const LONGEST_UNFOLDED = 30000;
/** A sweep takes no more steps than this, however small the box. */
const MOST_STEPS = 60;

let undoSteps: (() => void)[] = [];
let timer: number | undefined;

/** The boxes that have content above or below what they show, the page's own included. */
export function scrollingBoxes(): ScrollingBox[] {
  const own = [...byId.values()].filter(({ style }) => style & SCROLLS).map((it) => it.element);
  const boxes = [...new Set([pageBox(), ...own])].filter((box) => scrollsOn(box, "y"));
  return boxes
    .filter((box) => box === pageBox() || isVisible(box))
    .map((box) => ({
      id: idOf(box),
      isPage: box === pageBox(),
      width: box.clientWidth,
      height: box.clientHeight,
      hidden: box.scrollHeight - box.clientHeight,
    }));
}

/**
 * Scrolls through a box, a view at a time, and back. If the page adds to it meanwhile, as an
 * endless feed does, the sweep ends where the content did at first.
 */
export async function sweep(id: number, from: number, to: number) {
  const box = elementOf(id);
  const count = () => box.getElementsByTagName("*").length;
  const [start, height, elements] = [box.scrollTop, box.scrollHeight, count()];
  const end = () => Math.min(to, count() === elements ? box.scrollHeight : height);
  let top = from;
  for (let steps = 0; steps < MOST_STEPS && top < end(); steps++, top += box.clientHeight) {
    box.scrollTo({ top, behavior: "instant" });
    // Observers hear of the scroll after one frame, and the page answers them in the next.
    await nextFrame();
    await nextFrame();
  }
  box.scrollTo({ top: start, behavior: "instant" });
  await nextFrame();
}

/** Makes the element and those around it `extra` pixels taller, until `foldBack`. */
export async function unfold(id: number, extra: number) {
  const line = ancestry(elementOf(id));
  const heights = line.map((it) => Number.parseFloat(getComputedStyle(it).height));
  // The root may have no height of its own, as when all that it holds is fixed.
  heights.push(Math.max(heights.pop() ?? 0, innerHeight));
  const tops = line.map((it) => it.scrollTop);
  line.forEach((element, at) => {
    undoSteps.push(() => element.scrollTo({ top: tops[at], behavior: "instant" }));
    if (Number.isNaN(heights[at])) return;
    const minHeight = `${heights[at] + extra}px`;
    const growth = element.animate({ minHeight: [minHeight, minHeight] }, { fill: "forwards" });
    undoSteps.unshift(() => growth.cancel());
  });
  clearTimeout(timer);
  timer = setTimeout(foldBack, LONGEST_UNFOLDED);
  await nextFrame();
  await nextFrame();
}

export function foldBack() {
  clearTimeout(timer);
  for (const undo of undoSteps) undo();
  undoSteps = [];
}

/** How many pixels of the box have nothing drawn in them, as where a virtual list has no rows. */
export function blankHeight(id: number) {
  const box = elementOf(id);
  const range = document.createRange();
  const boxOf = (node: Node) => {
    range.selectNode(node);
    return range.getBoundingClientRect();
  };
  const isContent = (node: Node) =>
    node instanceof Element
      ? node.shadowRoot || node.matches("img, svg, canvas, video, iframe, input")
      : node instanceof Text && node.data.trim();
  const nodes = [box, ...box.querySelectorAll("*")].flatMap((it) => [...it.childNodes]);
  const drawn = nodes
    .filter(isContent)
    .map(boxOf)
    .filter((it) => it.height > 0);
  const last = drawn.reduce((lowest, it) => Math.max(lowest, it.bottom), -Infinity);
  return drawn.length > 0 ? Math.max(0, box.getBoundingClientRect().bottom - last) : 0;
}

/** How many of the images that a picture would show have not arrived yet. */
export function loadingImages() {
  const known = [...byId.values()].map((entry) => entry.element);
  const images = new Set([
    ...document.images,
    ...known.filter((it) => it instanceof HTMLImageElement),
  ]);
  return [...images].filter((image) => {
    if (image.complete || !image.checkVisibility()) return false;
    // A slide that waits beside the page is in no picture, and may never load.
    const { left, right } = image.getBoundingClientRect();
    return right >= 0 && left <= pageBox().scrollWidth;
  }).length;
}
