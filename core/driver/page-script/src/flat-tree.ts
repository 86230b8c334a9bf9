// The flat tree: the document as it is drawn, through shadow roots and slots.

import { firstChildOf, nextSiblingOf, openRootOf, parentOf } from "./dom.ts";
import { type Entry, entries } from "./entries.ts";

export function shadowOf(element: Element) {
  return entries.get(element)?.shadow ?? openRootOf(element);
}

export function flatParent(node: Node): Element | null {
  const parent = parentOf(node);
  if (parent instanceof ShadowRoot) return parent.host;
  if (!(parent instanceof Element)) return null;
  // `assignedSlot` is null for a slot in a closed root, so the slots are searched.
  const slots = shadowOf(parent)?.querySelectorAll("slot") ?? [];
  return [...slots].find((slot) => slot.assignedNodes().includes(node)) ?? parent;
}

/** The element and what it is drawn inside, nearest first. */
export function ancestry(element: Element | null) {
  const line: Element[] = [];
  for (let at = element; at; at = flatParent(at)) line.push(at);
  return line;
}

/** @param entry Its entry, if that is known to have its shadow root. */
export function flatChildren(element: Element, entry?: Entry): Node[] {
  if ((entry?.tag ?? "slot") === "slot" && element instanceof HTMLSlotElement) {
    const assigned = element.assignedNodes();
    if (assigned.length > 0) return assigned;
  }
  const nodes: Node[] = [];
  const root = entry ? entry.shadow : shadowOf(element);
  for (let at = firstChildOf(root ?? element); at; at = nextSiblingOf(at)) nodes.push(at);
  return nodes;
}

/** The focused element, inside any shadow roots. */
export function focusedElement() {
  let element = document.activeElement;
  for (let inner = element; inner; inner = shadowOf(inner)?.activeElement ?? null) element = inner;
  return element;
}

/** What the pointer would land on, inside any shadow roots. */
export function elementAt(x: number, y: number) {
  let hit = document.elementFromPoint(x, y);
  while (hit) {
    const root = shadowOf(hit);
    // Over slotted text `elementFromPoint` gives the host, so list all that is there instead.
    const inner = root?.elementsFromPoint(x, y).find((found) => found.getRootNode() === root);
    if (!inner) break;
    hit = inner;
  }
  return hit;
}
