// How the page looks, beyond the facts of each element: what can't be seen, what is seen in spite
// of `aria-hidden`, and in which order.
//
// It depends on layout, so every read surveys from the root. But a subtree keeps what was found in it
// while nothing in it has changed, its box has the same size, and the area in which it can be seen
// lies around that box as it did.

import { type Entry, entryOf } from "./entries.ts";
import { ancestry, flatChildren } from "./flat-tree.ts";
import type { Appearance } from "./generated/messages.ts";
import { blockedByModal, shutOffWithPage } from "./modal.ts";
import { orderSeen } from "./order.ts";
import { ANY_KIND } from "./rules.ts";
import { isUnseen, type Place, Survey } from "./sight.ts";
import { BLOCK, BOX, boxTraits, HIDDEN } from "./style.ts";
import { MODAL, SURVEYED } from "./traits.ts";
import { isContent } from "./unspoken.ts";

type Finding =
  | { kind: "unseen" | "exposed" | "modal"; entry: Entry }
  | { kind: "order"; entry: Entry; order: number[] }
  | { kind: "asked"; ids: number[] };

/** What a survey found of one subtree. */
export interface Surveyed {
  place: Place;
  /** What it was found under: see `conditionsOf`. */
  conditions: number[] | null;
  /** Whether its children were surveyed. If not, they all share its fate. */
  entered: boolean;
  /** Whether it, or something in it, can be seen. */
  seen: boolean;
  findings: Finding[];
}

/** The kinds of listener on the elements that a survey asked about, as the core last told. */
let listeners = new Map<number, number>();

/**
 * Surveys the elements that a read has just brought up to date.
 * @param since Subtrees that no read has reached since this one may keep their findings.
 * @param placed Is given each element whose box may have changed.
 * @returns Also the subtrees that a modal shuts off.
 */
export function surveyPage(
  root: Entry | null,
  told: [number, number][],
  since: number,
  placed: (entry: Entry) => void,
) {
  const informed = told.join() === [...listeners].join();
  listeners = new Map(told);
  const pdf = document.contentType === "application/pdf" ? document.URL : null;
  const appearance: Appearance = { unseen: [], exposed: [], order: [], asked: [], pdf };
  if (!root) return { appearance, behind: [] };
  for (const it of placeAll(root, informed ? since : 0).reverse()) {
    placed(it.place.entry);
    sumUp(it);
  }
  const [modals, exposed, asked] = [[] as Element[], [] as Element[], new Set<number>()];
  for (const it of root.surveyed?.findings ?? []) {
    if (it.kind === "asked") for (const id of it.ids) asked.add(id);
    else if (it.kind === "order") appearance.order.push([it.entry.id, it.order]);
    else if (it.kind === "modal") modals.push(it.entry.element);
    else appearance[it.kind].push(it.entry.id);
    if (it.kind === "exposed") exposed.push(it.entry.element);
  }
  appearance.asked = [...asked].sort((a, b) => a - b);
  const behind = new Set([...blockedByModal(modals), ...shutOffWithPage(exposed, modals)]);
  return { appearance, behind: [...behind].map((element) => entryOf(element).id) };
}

/** Places the elements that may look different, each before its children. */
function placeAll(root: Entry, since: number) {
  const survey = new Survey(listeners);
  const fresh: Surveyed[] = [];
  const add = (
    entry: Entry,
    parent: Place | null,
    conditions: number[] | null,
    entered: boolean,
  ) => {
    const place = survey.place(entry, entry, parent);
    entry.surveyed = { place, conditions, entered, seen: true, findings: [] };
    fresh.push(entry.surveyed);
  };
  add(root, null, null, true);
  for (const { place, entered } of fresh) {
    for (const child of entered ? place.entry.children : []) {
      if (child.style === HIDDEN) continue;
      const old = child.surveyed;
      if (!((child.traits | child.below) & SURVEYED) && !place.loose) {
        if (old) forgetSurvey(child);
        if (isUnseen(place) || place.kept) add(child, place, null, false);
        continue;
      }
      const conditions = conditionsOf(child, place);
      const holds =
        old && child.pass < since && !old.place.escapes && same(old.conditions, conditions);
      // A drop-down's options have no boxes.
      if (!holds) add(child, place, conditions, child.tag !== "select");
    }
  }
  return fresh;
}

/** All that reaches into a subtree from outside. Null if its own box doesn't tell. */
function conditionsOf({ element, style, layout, children }: Entry, parent: Place) {
  // A row keeps its size while its cells change theirs.
  if (children.length === 0 || !(style & (BLOCK | BOX)) || /row|group/.test(layout)) return null;
  const { left, top, width, height } = element.getBoundingClientRect();
  const { flow, faded, away, kept, unspoken, loose } = parent;
  const flags = +faded + 2 * +away + 4 * +kept + 8 * +unspoken + 16 * +loose;
  return [
    flags,
    width,
    height,
    flow.left - left,
    flow.right - left,
    flow.top - top,
    flow.bottom - top,
  ];
}

function same(before: number[] | null, now: number[] | null) {
  return now && before?.every((it, at) => it === now[at] || Math.abs(it - Number(now[at])) < 0.02);
}

function forgetSurvey(root: Entry) {
  const queue = [root];
  for (const entry of queue) {
    if (entry.surveyed?.entered) for (const child of entry.children) queue.push(child);
    entry.surveyed = null;
  }
}

const UNSEEN = { has: (entry: Entry) => entry.surveyed?.seen === false };
const KEPT = { has: ({ surveyed }: Entry) => Boolean(surveyed?.place.kept) };

/** Gathers a subtree's findings, once its children have theirs. */
function sumUp(own: Surveyed) {
  const { place, findings } = own;
  const { entry, asked } = place;
  const children = own.entered ? entry.children.filter((it) => it.style !== HIDDEN) : [];
  // Something can stick out of a box that can't be seen itself.
  own.seen = !isUnseen(place) || children.some((it) => it.surveyed?.seen);
  const order = isUnseen(place) ? null : orderSeen(entry);
  if (order) findings.push({ kind: "order", entry, order });
  if (asked) findings.push({ kind: "asked", ids: asked });
  if (own.seen && entry.traits & MODAL) findings.push({ kind: "modal", entry });
  for (const child of children) {
    const inner = child.surveyed;
    if (!inner) continue;
    if (own.seen && !inner.seen) findings.push({ kind: "unseen", entry: child });
    if (inner.place.marked && isContent(inner.place, UNSEEN, KEPT)) {
      findings.push({ kind: "exposed", entry: child });
    }
    for (const finding of inner.findings) findings.push(finding);
  }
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
