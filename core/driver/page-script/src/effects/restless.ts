// What changes by itself: a clock, a ticker, a feed, a carousel. It doesn't hold an action up, and
// a result may fold it.
//
// A ticker may change other cells at each tick, so the history of changes is kept for a place: all
// the elements that lie in the same way under one ancestor.

import { attributeOf, tagOf } from "../dom.ts";
import { entries } from "../entries.ts";
import { flatParent } from "../flat-tree.ts";
import type { Author } from "../hooks/protocol.ts";
import { action } from "./action.ts";
import { isRewrite } from "./mutation.ts";

/** When a place has changed with no action behind it. */
interface History {
  ticks: number;
  first: number;
  last: number;
}

/** How many levels up a place's ancestor is. */
const LEVELS = 3;
/** Changes that are closer than this, in milliseconds, are one tick. */
const ONE_TICK = 12;
/** How many ticks show that a place is restless before any action, and during the load itself. */
const PROOF = 2;
const PROOF_ON_LOAD = 4;
const MOST_MARKED = 20000;

const histories = new WeakMap<Element, Map<string, History>>();
let hasHistory = false;

/** An element that changed since the last result. */
interface Mark {
  /** How many reads there had been when it last changed by itself, and when an action changed it. */
  byItself?: number;
  prompted?: number;
  /** Whether what it holds changed with it. */
  whole: boolean;
}
const marks = new Map<Element, Mark>();
let reads = 0;
let anyByItself = false;

export function noteRead() {
  reads++;
}

function historyOf(element: Element, create: boolean) {
  let [anchor, way] = [element, ""];
  for (let level = 0; level < LEVELS; level++) {
    const parent = flatParent(anchor);
    if (!parent) break;
    const kind = attributeOf(anchor, "class")?.trim().split(/\s/, 1)[0] ?? "";
    // A class that comes and goes with each tick, such as `up`, is usually a cell's only one.
    const name = `${attributeOf(anchor, "id") ?? ""} ${tagOf(anchor) === "td" ? "" : kind}`;
    way += `${tagOf(anchor)} ${name.replace(/\d+/g, "")}/`;
    anchor = parent;
  }
  let history = histories.get(anchor)?.get(way);
  if (!history && create) {
    history = { ticks: 0, first: performance.now(), last: -Infinity };
    histories.set(anchor, (histories.get(anchor) ?? new Map()).set(way, history));
    hasHistory = true;
  }
  return history;
}

/** Whether the place has ticked often enough, and hasn't fallen out of its rhythm. */
function keepsTicking({ ticks, first, last }: History, now: number) {
  const proven = action.isLoad && !action.idle ? ticks >= PROOF_ON_LOAD : ticks >= PROOF;
  const period = (last - first) / Math.max(ticks - 1, 1);
  const isOlder = action.idle || action.isLoad || first < action.began;
  return proven && isOlder && now - last < Math.max(3 * period, 300);
}

/**
 * Takes in a change, and says whether it is the action's.
 * @param repeated Whether a timer that repeats led to it.
 * @param grew Whether its batch added text.
 */
export function sortChange(
  record: MutationRecord,
  element: Element,
  { author, repeated }: { author: Author; repeated: boolean },
  grew: boolean,
) {
  const now = performance.now();
  const isOthers = author === "loop" || author === "earlier";
  const rewrite = isRewrite(record);
  const unprompted =
    isOthers ||
    (author === "unknown" && (action.idle || (action.isLoad && (repeated || (rewrite && !grew)))));
  const history = unprompted || hasHistory ? historyOf(element, unprompted) : undefined;
  const ticking = history !== undefined && keepsTicking(history, now);
  // A framework may draw a tick together with the action's own change.
  const restless = author === "action" ? ticking && rewrite : ticking;
  if (history && (unprompted || restless) && now - history.last > ONE_TICK) {
    history.ticks++;
    history.last = now;
  }
  const repeats = isOthers && history !== undefined && history.ticks >= PROOF;
  const isOld = history !== undefined && (action.idle || history.first < action.began);
  mark(record, element, restless || (repeats && isOld) || (author === "loop" && rewrite));
  return !isOthers && !restless;
}

function mark(record: MutationRecord, element: Element, byItself: boolean) {
  if (marks.size > MOST_MARKED) {
    for (const it of marks.keys()) if (!it.isConnected && !entries.has(it)) marks.delete(it);
    if (marks.size > MOST_MARKED / 2) marks.clear();
  }
  anyByItself ||= byItself;
  const put = (node: Node, whole: boolean) => {
    if (!(node instanceof Element)) return;
    const it = marks.get(node) ?? { whole };
    it[byItself ? "byItself" : "prompted"] = reads;
    it.whole ||= whole;
    marks.set(node, it);
  };
  if (isRewrite(record)) put(element, record.type === "attributes");
  for (const node of [...record.addedNodes, ...record.removedNodes]) put(node, true);
}

export function hasRestlessChanges() {
  return anyByItself;
}

/**
 * Forgets the changes that a result covers: those before the last read.
 * @param readFollows Whether the result's read is still to come.
 */
export function forgetMarks(readFollows = false) {
  const isCovered = (at = -1) => readFollows || at < reads;
  anyByItself = false;
  for (const [element, it] of marks) {
    if (isCovered(it.prompted)) it.prompted = undefined;
    if (isCovered(it.byItself)) it.byItself = undefined;
    else anyByItself = true;
    if (it.prompted === undefined && it.byItself === undefined) marks.delete(element);
  }
}

/** The ids of the elements whose lines may differ from the last result's only by restless changes. */
export function restlessElements(): number[] {
  const [restless, prompted] = [new Set<Element>(), new Set<Element>()];
  const addInside = (element: Element) => {
    restless.add(element);
    for (const child of element.children) {
      if (marks.get(child)?.prompted === undefined) addInside(child);
    }
  };
  for (const [element, it] of marks) {
    // Once an action has changed an element, that change must show.
    const [byItself, whole] = [it.prompted === undefined, it.whole];
    // A row's name, or a run of text, belongs to an element a little above the one that changed.
    let around: Element | null = element;
    for (let level = 0; around && level <= LEVELS; level++, around = flatParent(around)) {
      (byItself ? restless : prompted).add(around);
    }
    if (byItself && whole && !/^(html|body)$/.test(tagOf(element))) addInside(element);
  }
  forgetMarks();
  return [...restless].flatMap((it) => (prompted.has(it) ? [] : (entries.get(it)?.id ?? [])));
}

/** Whether the element, or one just above it, last changed by itself. */
export function isRestless(element: Element) {
  let around: Element | null = element;
  for (let level = 0; around && level <= LEVELS; level++, around = flatParent(around)) {
    const it = marks.get(around);
    if (it) return it.prompted === undefined;
  }
  return false;
}
