// Finds the elements that the page's CSS may give each kind of style that a read needs. On a large
// page, matching the rules is far cheaper than asking every element.

import { Dependencies } from "./dependencies.ts";
import { matchesSelector } from "./dom.ts";
import { eachRule, selectorsOf } from "./sheets.ts";
import { setOf } from "./word-set.ts";

/** `::before`, `::after` or `::marker` text, or a counter. */
export const GENERATING = 1;
/** A cursor, case, white space or visibility that isn't inherited. */
export const TEXT_STYLING = 2;
/** Scrolling, or hiding what it holds. */
export const CLIPPING = 4;
/** Being transparent or masked, or kept from assistive technology. */
export const FADING = 8;
/** Being drawn away from its place in the flow. */
export const PLACING = 16;
/** A place among its siblings, or a direction for its children. */
export const ORDERING = 32;
/** Being a box that `@container` rules ask about. */
export const CONTAINING = 64;
export const ANY_KIND = 127;

/** Tags that get none of these styles from the browser's own sheet, except as `always` lists. */
export const UNSTYLED = setOf(
  "div span p code em strong b i small sub sup li ul ol dl dt dd h1 h2 h3 h4 h5 h6 section " +
    "article header footer nav main aside thead tbody tr td th br wbr details",
);
/** For each kind of style, the declarations that give it, and what may have it with no rule. */
const KINDS = [
  { kind: GENERATING, given: "(?:content|counter-\\w+):", always: "q" },
  {
    kind: TEXT_STYLING,
    given: "(?:cursor|text-transform|white-space[\\w-]*|visibility):",
    always: "[contenteditable] [nowrap]",
  },
  {
    kind: CLIPPING,
    given: "(?:overflow(?:-x|-y|-block|-inline)?|content-visibility):",
    always: "[popover] [hidden]",
  },
  {
    kind: FADING,
    given: "(?:opacity|filter|clip|clip-path):",
    always: "[opacity] [aria-hidden] [inert]",
  },
  {
    kind: PLACING,
    given:
      "(?:transform|translate|scale|left|right|top|bottom|inset[\\w-]*):|" +
      "position: (?!static|relative)|margin[\\w-]*:[^;]*(?:-|: ;)",
    always: "dialog [popover]",
  },
  {
    kind: ORDERING,
    given: "(?:order|grid-area|grid-(?:row|column)(?:-start)?):|flex-\\w+:[^;]*(?:reverse|var\\()",
    always: "[aria-rowindex]",
  },
  { kind: CONTAINING, given: "container(?:-type)?:", always: "" },
].map((it) => ({ ...it, given: new RegExp(`(?:^| )(?:all:|${it.given})`) }));
const PSEUDO_ELEMENT = /::(?:before|after|marker)$/;
/** These change neither a read's facts nor any box. */
const PAINT_ONLY =
  /^(?:(?!--)[\w-]*(?:color|shadow|radius)$|background|outline|text-(?:decoration|underline)|fill|stroke|transition|(?:-webkit-)?user-select)/;
/** Up to this many elements of a read are matched one by one. More are found by their selectors. */
const FEW_ELEMENTS = 200;

export function isPaintOnly(property: string) {
  return PAINT_ONLY.test(property);
}

/** The rules outside shadow trees. */
export class Rules {
  /** What makes them apply. Null if that can't be told of some rule. */
  dependencies: Dependencies | null = new Dependencies();
  /** The kinds of style that each selector gives. */
  private readonly selectors = new Map<string, number>();
  /** The same as one list for each set of kinds. */
  private readonly lists: [number, string][];
  private asked = 0;
  private matches: Map<Element, number> | null = null;

  /**
   * Throws if they can't tell an element's kinds: a sheet can't be read, a rule that gives one is
   * scoped, or there are more rules than `allowance`.
   */
  constructor(allowance: number) {
    const shaping = new Set(["[popover]:popover-open"]);
    for (const { kind, always } of KINDS) {
      for (const selector of always.match(/\S+/g) ?? []) {
        this.add(selector, kind);
        shaping.add(selector);
      }
    }
    eachRule(document, allowance, ({ style }, setting) => {
      const declared = style.cssText;
      const kinds = kindsIn(declared);
      if (!kinds && Array.prototype.every.call(style, isPaintOnly)) return;
      if (!kinds && !setting.nesting) {
        this.dependencies = null;
        return;
      }
      for (const [, name] of declared.matchAll(/\battr\(\s*([\w-]+)/g)) shaping.add(`[${name}]`);
      for (const selector of selectorsOf(setting)) {
        shaping.add(selector);
        // Of a pseudo-element, only the text is read.
        const own = PSEUDO_ELEMENT.test(selector) ? kinds & GENERATING : kinds;
        if (own) this.add(selector.replace(PSEUDO_ELEMENT, ":is(*)"), own);
      }
    });
    const byKinds = Map.groupBy(this.selectors, ([, kinds]) => kinds);
    this.lists = [...byKinds].map(([kinds, all]) => [kinds, all.map(([it]) => it).join()]);
    // A list that the browser won't take must throw here, and not in the middle of a read.
    for (const [, list] of this.lists) matchesSelector(document.documentElement, list);
    try {
      for (const selector of shaping) this.dependencies?.add(selector);
    } catch {
      this.dependencies = null;
    }
  }

  private add(selector: string, kinds: number) {
    this.selectors.set(selector, (this.selectors.get(selector) ?? 0) | kinds);
  }

  /** Forgets the last read's matches. */
  startMatching() {
    [this.asked, this.matches] = [0, null];
  }

  /** The kinds of style that the rules and its `style` attribute may give the element. */
  kindsOf(element: Element) {
    if (++this.asked > FEW_ELEMENTS) this.matches ??= this.matchAll();
    if (this.matches) return this.matches.get(element) ?? 0;
    let kinds = matchesSelector(element, "[style]") ? inlineKinds(element) : 0;
    for (const [given, list] of this.lists) {
      if (given & ~kinds && matchesSelector(element, list)) kinds |= given;
    }
    return kinds;
  }

  private matchAll() {
    const matches = new Map<Element, number>();
    const add = (element: Element, kinds: number) =>
      matches.set(element, (matches.get(element) ?? 0) | kinds);
    // One query for each selector is faster: the browser has no fast path for a selector list.
    for (const [selector, kinds] of this.selectors) {
      for (const element of document.querySelectorAll(selector)) add(element, kinds);
    }
    for (const element of document.querySelectorAll("[style]")) add(element, inlineKinds(element));
    return matches;
  }
}

function inlineKinds(element: Element) {
  return kindsIn((element as HTMLElement).style?.cssText ?? "all: inherit");
}

function kindsIn(declarations: string) {
  let kinds = 0;
  for (const { kind, given } of KINDS) if (given.test(declarations)) kinds |= kind;
  return kinds;
}
