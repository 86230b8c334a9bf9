// CSS counters and the markers of numbered lists. The browser draws their values but tells no
// script, so they are counted here as CSS Lists 3 prescribes.

import { attributeOf } from "./dom.ts";
import type { Entry } from "./entries.ts";
import { contentText, numeral } from "./generated-text.ts";
import { GENERATING } from "./rules.ts";
import { COUNTS, HIDDEN, INVISIBLE } from "./style.ts";
import { setOf } from "./word-set.ts";

const LISTS = setOf("ol ul menu");
const ITEM = "list-item";
const CHANGES = /([^\s]+) (-?\d+)/g;

interface Counter {
  value: number;
  /** How deep in the tree it was made. */
  depth: number;
  /** What a list item adds: -1 in a reversed list. */
  step: number;
}

/** The counters of each name that are in scope, outermost first. */
class Counters {
  private readonly byName = new Map<string, Counter[]>();

  reset(name: string, value: number, depth: number, step = 1) {
    const nested = (this.byName.get(name) ?? []).filter((counter) => counter.depth < depth);
    const counter = { value, depth, step };
    this.byName.set(name, [...nested, counter]);
    return counter;
  }

  innermost(name: string, depth: number) {
    return this.byName.get(name)?.at(-1) ?? this.reset(name, 0, depth);
  }

  valuesOf = (name: string) => {
    const values = this.byName.get(name)?.map((counter) => counter.value) ?? [];
    return values.length > 0 ? values : [0];
  };

  apply({ counterReset, counterIncrement, counterSet }: CSSStyleDeclaration, depth: number) {
    for (const [, name = "", by] of counterReset.matchAll(CHANGES)) {
      this.reset(name, Number(by), depth);
    }
    for (const [, name = "", by] of counterIncrement.matchAll(CHANGES)) {
      this.innermost(name, depth).value += Number(by);
    }
    for (const [, name = "", to] of counterSet.matchAll(CHANGES)) {
      this.innermost(name, depth).value = Number(to);
    }
  }

  /** A counter outlasts the box that made it, up to its parent's end, unless it hides another. */
  leave(depth: number) {
    for (const nested of this.byName.values()) {
      while ((nested.at(-1)?.depth ?? -1) > depth) nested.pop();
      if (nested.length > 1 && nested.at(-1)?.depth === depth) nested.pop();
    }
  }
}

/**
 * Brings counted text and markers up to date, and gives the entries that changed.
 * @param styled Whether any style draws a counter. If not, only lists are counted.
 */
export function recount(root: Entry, styled: boolean) {
  const counters = new Counters();
  const changed = new Set<Entry>();
  const set = (entry: Entry, part: "before" | "after" | "marker", text: string) => {
    if (entry[part] !== text) changed.add(entry);
    entry[part] = text;
  };
  const generate = (entry: Entry, part: "before" | "after", depth: number) => {
    const computed = getComputedStyle(entry.element, `::${part}`);
    const { content } = computed;
    if (content === "none" || content === "normal" || computed.display === "none") return;
    counters.apply(computed, depth);
    if (computed.visibility !== "visible") return;
    set(entry, part, contentText(content, counters.valuesOf).text);
  };
  // Each open element, with its next child and how many list items came before that.
  const open = [{ entry: root, next: -1, items: 0 }];
  for (let at = open.at(-1); at; at = open.at(-1)) {
    const { entry } = at;
    const depth = open.length;
    const generating = styled && entry.ruled & GENERATING;
    if (at.next < 0) {
      if (LISTS.has(entry.tag)) startList(entry, counters, depth);
      if (generating && entry.computed) counters.apply(entry.computed, depth);
      const list = open.at(-2);
      const item = list && entry.layout.includes(ITEM);
      if (item) countItem(entry, counters, depth, styled);
      set(entry, "marker", item ? markerOf(entry, list.entry, ++list.items, counters) : "");
      if (generating) generate(entry, "before", depth + 1);
    }
    const child = entry.children[++at.next];
    if (child) {
      if (child.style !== HIDDEN) open.push({ entry: child, next: -1, items: 0 });
    } else {
      if (generating) generate(entry, "after", depth + 1);
      counters.leave(depth);
      open.pop();
    }
  }
  return changed;
}

function startList({ element, children, tag }: Entry, counters: Counters, depth: number) {
  const reversed = tag === "ol" && attributeOf(element, "reversed") !== null;
  const items = () => children.filter((child) => child.layout.includes(ITEM)).length;
  const start = numberIn(element, "start") ?? (reversed ? items() : 1);
  const step = reversed ? -1 : 1;
  counters.reset(ITEM, start - step, depth, step);
}

function countItem(entry: Entry, counters: Counters, depth: number, styled: boolean) {
  const { element, computed, tag, ruled } = entry;
  const own = styled && ruled & GENERATING && computed?.counterIncrement.includes(ITEM);
  if (own || tag !== "li") return;
  const counter = counters.innermost(ITEM, depth);
  counter.value = numberIn(element, "value") ?? counter.value + counter.step;
}

/** A marker that tells more than the item's place in its list does. */
function markerOf(item: Entry, list: Entry, place: number, counters: Counters) {
  if (item.style & INVISIBLE) return "";
  const content = item.style & COUNTS && getComputedStyle(item.element, "::marker").content;
  let marker = "";
  if (content && content !== "normal") {
    marker = contentText(content, counters.valuesOf).text.trim();
  } else if (list.tag === "ol") {
    const style = item.computed?.listStyleType ?? "none";
    const value = counters.valuesOf(ITEM).at(-1) ?? place;
    marker = style.startsWith('"') ? contentText(style).text : `${numeral(value, style)}.`;
  }
  return marker !== `${place}.` && /[\p{L}\p{N}]/u.test(marker) ? marker : "";
}

function numberIn(element: Element, attribute: string) {
  const number = Number.parseInt(attributeOf(element, attribute) ?? "", 10);
  return Number.isNaN(number) ? undefined : number;
}
