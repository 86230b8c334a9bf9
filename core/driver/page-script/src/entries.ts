// The ids by which the core names elements, and what is remembered of each element between reads.

import type { Surveyed } from "./appearance.ts";
import { tagOf } from "./dom.ts";

/** What the script remembers of one element. It, its id and its ref last as long as the element. */
export interface Entry {
  readonly id: number;
  readonly element: Element;
  readonly tag: string;
  /** What it was drawn in at the last read. */
  parent: Entry | null;
  children: Entry[];
  /** Its children's ids and its own text, in order. */
  content: (number | string)[];
  /** Its shadow root, open or closed, once the script watches that. */
  shadow: ShadowRoot | null;
  computed: CSSStyleDeclaration | null;
  /** `display` and `visibility` as last read; empty while hidden. */
  layout: string;
  /** The bits of `style.ts`. */
  style: number;
  /** The kinds of style that rules could give it at the last read: bits of `rules.ts`. */
  ruled: number;
  /** Its own bits of `traits.ts`, and those of all that it holds. */
  traits: number;
  below: number;
  /** What the last survey found. Null if it is seen and holds nothing to survey. */
  surveyed: Surveyed | null;
  /** A list item's marker, if that says more than its place does. */
  marker: string;
  /** The text of its `::before`. */
  before: string;
  /** The text of its `::after`. */
  after: string;
  /** The facts as last sent; empty if the core doesn't have them. */
  sent: string;
  /** Whether its facts can change with no mutation record. */
  live: boolean;
  /** Whether it has ever been a password field. */
  secret: boolean;
  /** The ref that snapshots show for it, or 0. */
  ref: number;
  /** Kept only for childless elements, where a new height may mean a new closed shadow root. */
  height: number;
  /** The number of the last read that reached it. */
  pass: number;
}

/** The document that this copy of the script was started in. */
export const ownDocument = document;
export const entries = new WeakMap<Node, Entry>();
/** The elements that the core may name in a call. */
export const byId = new Map<number, Entry>();
/** Those of `byId` that the core has no facts of. */
const strays = new Set<Entry>();
/** The elements that have lost their parents since `forgetUnreached`. Some have found another. */
const orphans: Entry[] = [];
let lastRoot: Entry | null = null;
let lastId = 0;

export function entryOf(element: Element): Entry {
  let entry = entries.get(element);
  if (!entry) {
    entry = {
      id: ++lastId,
      element,
      tag: tagOf(element),
      parent: null,
      children: [],
      content: [],
      shadow: null,
      computed: null,
      layout: "",
      style: 0,
      ruled: 0,
      traits: 0,
      below: 0,
      surveyed: null,
      marker: "",
      before: "",
      after: "",
      sent: "",
      live: false,
      secret: false,
      ref: 0,
      height: 0,
      pass: 0,
    };
    entries.set(element, entry);
  }
  return entry;
}

/** The element's id, which the core may use until the next read. */
export function idOf(element: Element) {
  const entry = entryOf(element);
  byId.set(entry.id, entry);
  if (!entry.sent) strays.add(entry);
  return entry.id;
}

export function setChildren(entry: Entry, children: Entry[]) {
  for (const child of entry.children) {
    if (child.parent !== entry) continue;
    child.parent = null;
    orphans.push(child);
  }
  for (const child of children) child.parent = entry;
  entry.children = children;
}

/** Forgets the elements that are no longer under `root`, and gives those that the core still has. */
export function forgetUnreached(root: Entry | null) {
  const removed: Entry[] = [];
  if (lastRoot && lastRoot !== root) orphans.push(lastRoot);
  lastRoot = root;
  for (let entry = orphans.pop(); entry; entry = orphans.pop()) {
    if (entry.parent || entry === root) continue;
    if (entry.sent) removed.push(entry);
    entry.sent = "";
    setChildren(entry, []);
    strays.add(entry);
  }
  for (const entry of strays) {
    if (!entry.element.isConnected) byId.delete(entry.id);
    if (entry.sent || !entry.element.isConnected) strays.delete(entry);
  }
  return removed;
}

/**
 * The element with this id. Throws a bare string, which the core reports as a stale ref, if it has
 * gone.
 */
export function elementOf(id: number): Element {
  const element = byId.get(id)?.element;
  if (!element?.isConnected || element.ownerDocument !== document) throw "gone";
  return element;
}

/** The id of each node that is an element of this document, else 0. */
export function identify(...nodes: unknown[]) {
  return nodes.map((it) =>
    it instanceof Element && it.ownerDocument === ownDocument ? idOf(it) : 0,
  );
}
