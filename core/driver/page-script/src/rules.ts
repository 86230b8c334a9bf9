// Finds the elements that the page's CSS may give each kind of style that a read needs. On a large
// page, matching the rules is far cheaper than asking every element.
//
// The rules are read and matched anew for each read. So it doesn't matter what made a rule apply:
// a sibling, `:has()`, the pointer, a media query, a variable, or an edit of the rule itself.

import { startMatching } from "./selector-matches.ts";
import { eachRule, selectorsOf } from "./sheets.ts";
import { setOf } from "./word-set.ts";

/** `::before`, `::after` or `::marker` text, or a counter. */
export const GENERATING = 1;
/** A cursor, case or white space that isn't inherited. */
export const TEXT_STYLING = 2;
/** Scrolling, or hiding what it holds. */
export const CLIPPING = 4;
/** Being transparent or masked, or kept from assistive technology. */
export const FADING = 8;
/** Being drawn away from its place in the flow. */
export const PLACING = 16;
/** A place among its siblings, or a direction for its children. */
export const ORDERING = 32;
/** Not a kind: the style may change while the same rules apply, so it is read every time. */
export const UNSETTLED = 64;
export const ANY_KIND = 127;

/** With fewer elements than this, or more rules than elements, asking each element is cheaper. */
const FEWEST_FOR_RULES = 300;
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
    given: "(?:cursor|text-transform|white-space[\\w-]*):",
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
].map((it) => ({ ...it, given: new RegExp(`(?:^| )(?:all:|${it.given})`) }));
/** A value that `restyle` keeps and that comes from elsewhere. */
const INDIRECT =
  /(?:^| )(?:content|cursor|text-transform|white-space|overflow|all)[\w-]*:(?:"(?:[^"\\]|\\.)*"|[^;"])*?(?:var\(|if\(|inherit| ;)/;
/** What else decides whether generated text is drawn, and how. */
const SHAPES_TEXT = /(?:^| )(?:display|visibility|position|float):/;
const PSEUDO_ELEMENT = /::(?:before|after|marker)$/;

/** The rules that apply to one element. */
export interface Match {
  /** The kinds of style that they may give it. */
  kinds: number;
  /** Differs from the last read's if they are other rules, or have been edited. */
  signature: number;
}

/** An element that isn't here has none of these styles. */
export type RuleMatches = Map<Element, Match>;

/** The rules that mattered at the last read, and a number that changes with them. */
let [lastRules, edition] = ["", 0];

/**
 * Matches the rules outside shadow trees. Gives null if they can't tell: a sheet can't be
 * read, or a rule that matters is scoped.
 * @param elements How many the document has.
 */
export function matchRules(elements: number): RuleMatches | null {
  const matching = startMatching();
  if (elements < FEWEST_FOR_RULES) return null;
  const matches: RuleMatches = new Map();
  const add = (element: Element, kinds: number, mark: number) => {
    const match = matches.get(element) ?? { kinds: 0, signature: edition };
    match.kinds |= kinds;
    match.signature = Math.imul(match.signature ^ mark, 0x9e3779b1) >>> 2;
    matches.set(element, match);
  };
  try {
    let mark = 0;
    // One query for each selector is faster: the browser has no fast path for a selector list.
    for (const [selector, kinds] of selectorsThatMatter(elements)) {
      mark++;
      const query = selector.replace(PSEUDO_ELEMENT, ":is(*)");
      for (const element of matching(query)) add(element, kinds, mark);
    }
  } catch {
    return null;
  }
  for (const element of matching("[style]")) {
    const kinds = kindsIn((element as HTMLElement).style?.cssText ?? "all: inherit");
    if (kinds) add(element, kinds, 0);
  }
  for (const { effect } of document.getAnimations()) {
    if (effect instanceof KeyframeEffect && effect.target) add(effect.target, ANY_KIND, -1);
  }
  return matches;
}

function selectorsThatMatter(allowance: number) {
  const selectors = new Map<string, number>();
  const add = (selector: string, kinds: number) =>
    selectors.set(selector, (selectors.get(selector) ?? 0) | kinds);
  for (const { kind, always } of KINDS) for (const it of always.split(" ")) add(it, kind);
  let rules = "";
  eachRule(document, allowance, (rule, setting) => {
    const declared = rule.style.cssText;
    const kinds = kindsIn(declared);
    const shapes =
      SHAPES_TEXT.test(declared) && setting.nesting?.at(-1)?.selectorText.includes("::");
    if (!kinds && !shapes) return;
    const unsettled = setting.contained ? UNSETTLED : 0;
    for (const selector of selectorsOf(setting)) {
      // Of a pseudo-element, only the text is read.
      const pseudo = PSEUDO_ELEMENT.test(selector);
      const own = pseudo ? kinds & (GENERATING | UNSETTLED) : kinds;
      if (!own && !(pseudo && shapes)) continue;
      const shaped = pseudo && /(?:display|visibility): var\(/.test(declared) ? UNSETTLED : 0;
      add(selector, own | unsettled | shaped);
      rules += `${selector}{${declared}}`;
    }
  });
  if (rules !== lastRules) [lastRules, edition] = [rules, edition + 0x10001];
  return selectors;
}

function kindsIn(declarations: string) {
  let kinds = 0;
  for (const { kind, given } of KINDS) if (given.test(declarations)) kinds |= kind;
  return kinds && INDIRECT.test(declarations) ? kinds | UNSETTLED : kinds;
}
