// What a modal dialog shuts off.

import { attributeOf, matchesSelector } from "./dom.ts";
import { type Entry, entryOf } from "./entries.ts";
import { ancestry, elementAt } from "./flat-tree.ts";
import { BLOCK, HIDDEN } from "./style.ts";

/** How many of a subtree's elements are tried to tell whether the pointer can reach it. */
const SAMPLES = 40;
const POPUPS = "dialog, [role$=dialog], [role=menu], [role=listbox]";
const CORNERS = [0.02, 0.98].flatMap((x) => [0.02, 0.98].map((y) => [x, y] as const));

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
  return backdrops().length > 0 ? others.filter((other) => !isReachable(other)) : [];
}

/**
 * Those of `marked`, which have `aria-hidden` or `inert`, that are the page behind something: a
 * modal beside them, or a backdrop or an open menu that keeps the pointer from them.
 */
export function shutOffWithPage(marked: Element[], modals: Element[]) {
  if (marked.length === 0) return [];
  const lines = modals.map(ancestry);
  const covers = backdrops();
  const untouchable = document.body && getComputedStyle(document.body).pointerEvents === "none";
  if (lines.length + covers.length === 0 && !untouchable) return [];
  return marked.filter((element) => {
    const own = ancestry(element);
    if (own.some((at) => matchesSelector(at, POPUPS) && isReachable(at))) return false;
    const beside = (line: Element[]) => !line.includes(element) && line.includes(own[1] ?? element);
    if (lines.some(beside)) return true;
    const covered = covers.some((cover) => !own.includes(cover));
    return (covered || untouchable) && !isReachable(element);
  });
}

/** The layers that span the viewport, if one takes the pointer in every corner. */
function backdrops() {
  const found: Element[] = [];
  for (const [x, y] of CORNERS) {
    const overlay = ancestry(elementAt(x * innerWidth, y * innerHeight)).find(isOverlay);
    if (!overlay) return [];
    found.push(overlay);
  }
  return found;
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
