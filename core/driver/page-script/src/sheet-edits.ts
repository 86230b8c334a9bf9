// Whether the document's style sheets are as they were. A script can edit a rule, and a media query
// can begin to hold, with no record.

import { isForeign, ruleListsOf } from "./foreign-sheets.ts";
import { mediaAsked } from "./sheets.ts";

let last: unknown[] = [];
let media: [MediaQueryList, boolean][] = [];

/** Notes what the media queries answered since `mediaAsked` was cleared. */
export function keepMediaAnswers() {
  media = [...mediaAsked.values()].map((query) => [query, query.matches]);
}

/** Whether anything differs from the last call. Throws if there are more rules than `allowance`. */
export function sheetsEdited(allowance: number) {
  const before = last;
  const now: unknown[] = [innerWidth, innerHeight];
  last = [];
  const sheets = [...document.styleSheets, ...document.adoptedStyleSheets];
  for (const sheet of sheets) {
    now.push(sheet, sheet.disabled, sheet.media.mediaText);
    if (sheet.disabled) continue;
    for (const rules of ruleListsOf(sheet)) {
      if (now.length + rules.length > allowance) throw new RangeError("too many rules");
      for (let index = 0, count = isForeign(sheet) ? 0 : rules.length; index < count; index++) {
        const rule = rules[index] as CSSImportRule;
        now.push(rule.cssText);
        if (rule.styleSheet) sheets.push(rule.styleSheet);
      }
    }
  }
  last = now;
  return (
    now.length !== before.length ||
    now.some((it, index) => it !== before[index]) ||
    media.some(([query, matched]) => query.matches !== matched)
  );
}
