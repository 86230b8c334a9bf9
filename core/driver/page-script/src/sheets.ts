// Walks the rules of style sheets.

import { ruleListsOf } from "./foreign-sheets.ts";

const NESTING_PARTS = /\\.|"(?:[^"\\]|\\.)*"|&/gs;
const LIST_PARTS = /\\.|"(?:[^"\\]|\\.)*"|[(),]/gs;

/** Where a rule stands. */
export interface Setting {
  /** The style rules that it is nested in, itself last. Null inside `@scope`. */
  nesting: CSSStyleRule[] | null;
}

/** The media queries that walks have met, by their text. */
export const mediaAsked = new Map<string, MediaQueryList>();

/**
 * Calls `visit` for each rule that styles elements, unless its media or its sheet rule it out.
 * Throws if a sheet can't be read, or if there are more rules than `allowance`.
 */
export function eachRule(
  root: Document | ShadowRoot,
  allowance: number,
  visit: (rule: CSSStyleRule, setting: Setting) => void,
) {
  let left = allowance;
  const walk = (rules: CSSRuleList, around: Setting) => {
    left -= rules.length;
    if (left < 0) throw new RangeError("too many rules");
    for (let index = 0, count = rules.length; index < count; index++) {
      const rule = rules[index] as CSSStyleRule & CSSImportRule;
      const own = settingOf(rule, around);
      if (own.nesting?.length !== 0 && rule.style) visit(rule, own);
      if (rule.cssRules?.length && applies(rule.media)) walk(rule.cssRules, own);
      if (rule.styleSheet && applies(rule.media)) {
        for (const imported of ruleListsOf(rule.styleSheet)) walk(imported, own);
      }
    }
  };
  for (const sheet of [...root.styleSheets, ...root.adoptedStyleSheets]) {
    if (sheet.disabled || !applies(sheet.media)) continue;
    for (const rules of ruleListsOf(sheet)) walk(rules, { nesting: [] });
  }
}

function settingOf(rule: CSSRule, around: Setting): Setting {
  const { nesting } = around;
  if (rule instanceof CSSStyleRule) return { nesting: nesting && [...nesting, rule] };
  return rule instanceof CSSScopeRule ? { nesting: null } : around;
}

function applies(media: MediaList | undefined) {
  if (!media?.length) return true;
  const query = mediaAsked.get(media.mediaText) ?? matchMedia(media.mediaText);
  mediaAsked.set(media.mediaText, query);
  return query.matches;
}

/** Each selector of the innermost rule's list, with the rules around it written in. */
export function selectorsOf({ nesting }: Setting) {
  if (!nesting) throw new TypeError("a scoped rule has no selector of its own");
  const list = nesting.reduce(
    (outer, { selectorText }) =>
      selectorText.replace(NESTING_PARTS, (part) => (part === "&" ? `:is(${outer})` : part)),
    ":root",
  );
  const selectors: string[] = [];
  let [start, depth] = [0, 0];
  for (const { 0: part, index } of list.matchAll(LIST_PARTS)) {
    depth += Number(part === "(") - Number(part === ")");
    if (part !== "," || depth > 0) continue;
    selectors.push(list.slice(start, index));
    start = index + 1;
  }
  return [...selectors, list.slice(start)];
}
