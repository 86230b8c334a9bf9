// Finds the elements that the page's CSS may give generated text, text styles or overflow. On a
// large page, matching the rules is far cheaper than reading those styles from every element.

import { setOf } from "./word-set.ts";

/** With fewer elements than this, or more rules than elements, asking each element is cheaper. */
const FEWEST_FOR_RULES = 300;
/** Tags that get none of these styles from the browser's own sheet, except as `always` lists. */
export const UNSTYLED = setOf(
  "div span p code em strong b i small sub sup li ul ol dl dt dd h1 h2 h3 h4 h5 h6 section " +
    "article header footer nav main aside thead tbody tr td th br wbr details",
);
/** For each kind of style, the declarations that give it, and what may have it with no rule. */
const KINDS = [
  { given: /(?:^| )(?:content|all):/, always: "q" },
  {
    given: /(?:^| )(?:cursor|text-transform|white-space[\w-]*|all):/,
    always: "[style], [contenteditable], [nowrap]",
  },
  {
    given: /(?:^| )(?:overflow(?:-x|-y|-block|-inline)?|content-visibility|all):/,
    always: "[style], [popover], [hidden]",
  },
];
const SELECTOR_PARTS = /\\.|"(?:[^"\\]|\\.)*"|&|::(?:before|after)\b/gs;

/** The elements that a rule may give each kind of style. No other element has it. */
export interface RuleMatches {
  /** Those that may have `::before` or `::after` text. */
  generating: Set<Element>;
  /** Those that may not inherit their cursor, case and white space. */
  textStyled: Set<Element>;
  /** Those that may scroll or hide their content. */
  clipping: Set<Element>;
}

/**
 * Matches the rules outside shadow trees. Gives null if they can't tell: a sheet is
 * from another origin, or a rule that matters is scoped or animated.
 * @param elements How many the document has.
 */
export function matchRules(elements: number): RuleMatches | null {
  if (elements < FEWEST_FOR_RULES) return null;
  const kinds = KINDS.map(({ given, always }) => ({ given, selectors: [always] }));
  let allowance = elements;
  // `around` holds the style rules that `rules` are nested in, and is null inside `@scope`.
  const visit = (rules: CSSRuleList, around: CSSStyleRule[] | null) => {
    allowance -= rules.length;
    if (allowance < 0) throw "too many";
    for (let index = 0, count = rules.length; index < count; index++) {
      const rule = rules[index] as CSSStyleRule & CSSImportRule;
      const nesting = rule instanceof CSSStyleRule ? around && [...around, rule] : around;
      const declared = rule.style?.cssText ?? "";
      for (const { given, selectors } of kinds) {
        if (given.test(declared)) selectors.push(selectorOf(nesting ?? []));
      }
      const inner = rule.cssRules ?? rule.styleSheet?.cssRules;
      if (inner?.length) visit(inner, rule instanceof CSSScopeRule ? null : nesting);
    }
  };
  try {
    for (const sheet of [...document.styleSheets, ...document.adoptedStyleSheets]) {
      visit(sheet.cssRules, []);
    }
    // One query for each selector is faster: the browser has no fast path for a selector list.
    const [generating, textStyled, clipping] = kinds.map(
      ({ selectors }) => new Set(selectors.flatMap((it) => [...document.querySelectorAll(it)])),
    );
    return { generating, textStyled, clipping } as RuleMatches;
  } catch {
    return null;
  }
}

/** Matches the elements that the innermost rule styles, or whose generated text it does. */
function selectorOf(nesting: CSSStyleRule[]) {
  if (nesting.length === 0) throw "no selector";
  return nesting.reduce(
    (outer, { selectorText }) =>
      selectorText.replace(SELECTOR_PARTS, (part) => {
        if (part === "&") return `:is(${outer})`;
        return part.startsWith("::") ? ":is(*)" : part;
      }),
    ":root",
  );
}
