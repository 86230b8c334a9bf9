// Whether the document's style sheets are as they were. A script can edit a rule, and a media query
// can begin to hold, with no record.

import { askHooks } from "./effects/ask-hooks.ts";
import { isForeign, ruleListsOf } from "./foreign-sheets.ts";
import { mediaAsked } from "./sheets.ts";

/** The viewport's size and the sheets, and the text of their rules, at the last look. */
let last = { sheets: [] as unknown[], texts: [] as string[], edits: -1 };
let media: [MediaQueryList, boolean][] = [];

/** Notes what the media queries answered since `mediaAsked` was cleared. */
export function keepMediaAnswers() {
  media = [...mediaAsked.values()].map((query) => [query, query.matches]);
}

/** Whether anything differs from the last call. May throw if there are over `allowance` rules. */
export function sheetsEdited(allowance: number) {
  const before = last;
  last = { sheets: [], texts: [], edits: -1 };
  const all = [...document.styleSheets, ...document.adoptedStyleSheets];
  const sheets = all.flatMap((sheet): unknown[] => [sheet, sheet.disabled, sheet.media.mediaText]);
  sheets.push(innerWidth, innerHeight);
  const edits = askHooks("sheetEdits", null) ?? -1;
  // Writing the rules out takes 4 ms for a thousand, so the hooks' count stands in where it can.
  const texts = edits < 0 ? textsOf(all, allowance) : [];
  last = { sheets, texts, edits };
  return (
    differ(sheets, before.sheets) ||
    edits !== before.edits ||
    differ(texts, before.texts) ||
    media.some(([query, matched]) => query.matches !== matched)
  );
}

function differ(now: unknown[], before: unknown[]) {
  return now.length !== before.length || now.some((it, index) => it !== before[index]);
}

function textsOf(sheets: CSSStyleSheet[], allowance: number) {
  const texts: string[] = [];
  for (const sheet of sheets) {
    const [rules] = sheet.disabled ? [] : ruleListsOf(sheet);
    if (!rules || isForeign(sheet)) continue;
    if (texts.length + rules.length > allowance) throw new RangeError("too many rules");
    for (let index = 0, count = rules.length; index < count; index++) {
      const rule = rules[index] as CSSImportRule;
      texts.push(rule.cssText);
      if (rule.styleSheet) sheets.push(rule.styleSheet);
    }
  }
  return texts;
}
