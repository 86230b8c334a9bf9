// How the page looks, beyond the facts of each element: what can't be seen, what is seen in spite
// of `aria-hidden`, and in which order. It depends on layout, so every read works it out anew.

import { type Entry, entryOf } from "./entries.ts";
import { ancestry, flatChildren } from "./flat-tree.ts";
import type { Appearance } from "./generated/messages.ts";
import { blockedByModal, shutOffWithPage } from "./modal.ts";
import { orderSeen } from "./order.ts";
import { ANY_KIND } from "./rules.ts";
import { isUnseen, type Place, Survey } from "./sight.ts";
import { boxTraits, HIDDEN } from "./style.ts";
import { isContent } from "./unspoken.ts";

/** The kinds of listener on the elements that a survey asked about, as the core last told. */
let listeners = new Map<number, number>();

/**
 * Surveys the elements that a read has just brought up to date.
 * @returns Also the subtrees that a modal shuts off.
 */
export function surveyPage(root: Entry | null, modals: Element[], told: [number, number][]) {
  listeners = new Map(told);
  const pdf = document.contentType === "application/pdf" ? document.URL : null;
  const appearance: Appearance = { unseen: [], exposed: [], order: [], asked: [], pdf };
  if (!root) return { appearance, behind: [] };
  const survey = new Survey(listeners);
  const unseen = new Map<Entry, Place>();
  const kept = new Set<Entry>();
  const marked: Place[] = [];
  const stack = [survey.place(root, root, null)];
  for (let place = stack.pop(); place; place = stack.pop()) {
    const { entry, parent } = place;
    if (isUnseen(place)) {
      unseen.set(entry, place);
    } else {
      // Something can stick out of a box that can't be seen itself.
      for (let at = parent; at && unseen.delete(at.entry); ) at = at.parent;
      if (place.kept) kept.add(entry);
      const order = orderSeen(entry);
      if (order) appearance.order.push([entry.id, order]);
    }
    if (place.marked) marked.push(place);
    // A drop-down's options have no boxes.
    if (entry.tag === "select") continue;
    for (const child of entry.children) {
      if (child.style !== HIDDEN) stack.push(survey.place(child, child, place));
    }
  }
  for (const { entry, parent } of unseen.values()) {
    if (!parent || !unseen.has(parent.entry)) appearance.unseen.push(entry.id);
  }
  const open = modals.filter((modal) => !unseen.has(entryOf(modal)));
  const content = marked.filter((place) => isContent(place, unseen, kept));
  const elements = content.map((place) => place.entry.element);
  appearance.exposed = content.map((place) => place.entry.id);
  appearance.asked = [...survey.asked];
  const behind = new Set([...blockedByModal(open), ...shutOffWithPage(elements, open)]);
  return { appearance, behind: [...behind].map((element) => entryOf(element).id) };
}

/** Whether a survey would find that the element, or something in it, can be seen. */
export function isInSight(element: Element) {
  const survey = new Survey(listeners);
  const placeOf = (it: Element, parent: Place | null) => {
    const entry = entryOf(it);
    entry.computed ??= getComputedStyle(it);
    return survey.place(entry, { style: boxTraits(entry.computed), ruled: ANY_KIND }, parent);
  };
  const own = ancestry(element).reduceRight<Place | null>((outer, it) => placeOf(it, outer), null);
  const stack = own ? [own] : [];
  for (let place = stack.pop(); place; place = stack.pop()) {
    if (!isUnseen(place)) return true;
    for (const child of flatChildren(place.entry.element)) {
      if (child instanceof Element) stack.push(placeOf(child, place));
    }
  }
  return false;
}
