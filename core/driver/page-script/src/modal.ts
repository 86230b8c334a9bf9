// What a modal dialog shuts off.

import { attributeOf } from "./dom.ts";
import { type Entry, entryOf } from "./entries.ts";
import { ancestry, elementAt } from "./flat-tree.ts";
import { BLOCK, HIDDEN } from "./style.ts";

/** How many of a subtree's elements are tried to tell whether the pointer can reach it. */
const SAMPLES = 40;

export function isModal(entry: Entry) {
  if (entry.tag === "dialog" && entry.element.matches(":modal")) return true;
  return (entry.style & BLOCK) !== 0 && attributeOf(entry.element, "aria-modal") === "true";
}

/**
 * The subtrees that the topmost of `modals` shuts off.
 *
 * The browser enforces `showModal`. `aria-modal` is only a claim: cookie bars make it and block
 * nothing, and a dialog's own menus are often drawn outside it. So there, hit tests decide.
 */
export function blockedByModal(modals: Element[]) {
  const top =
    modals.findLast((modal) => isReachable(modal)) ??
    modals.findLast((modal) => modal.matches(":modal"));
  if (!top) return [];
  const line = ancestry(top);
  const others = line
    .slice(1)
    .flatMap((ancestor) => entryOf(ancestor).children)
    .filter((other) => other.style !== HIDDEN && !line.includes(other.element))
    .map((other) => other.element);
  if (top.matches(":modal")) return others;
  const blocks = [0.02, 0.98].every((x) =>
    [0.02, 0.98].every((y) => ancestry(elementAt(x * innerWidth, y * innerHeight)).some(isOverlay)),
  );
  return blocks ? others.filter((other) => !isReachable(other)) : [];
}

function isOverlay(element: Element) {
  const box = element.getBoundingClientRect();
  const spans = box.width > innerWidth * 0.95 && box.height > innerHeight * 0.95;
  return spans && /fixed|absolute/.test(getComputedStyle(element).position);
}

/** Whether the pointer can reach any part of the subtree. */
export function isReachable(root: Element) {
  const queue = [entryOf(root)];
  for (const entry of queue) {
    if (queue.length < SAMPLES) queue.push(...entry.children.slice(0, SAMPLES));
    const box = entry.element.getBoundingClientRect();
    if (box.width === 0 || box.height === 0) continue;
    const hit = elementAt(box.x + box.width / 2, box.y + box.height / 2);
    if (ancestry(hit).includes(root)) return true;
  }
  return false;
}
