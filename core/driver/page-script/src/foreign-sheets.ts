// Style sheets from other origins. No script may read their rules, so the core hands over the text
// that the browser has loaded. The page can't edit such a sheet, so a copy stays true.

const IMPORTS = /@import\s*(?:url\(\s*)?(?:"([^"]*)"|'([^']*)'|([^\s)]+))/g;

/** Each sheet that was asked for, by address; null while or if its text can't be had. */
const copies = new Map<string, { sheet: CSSStyleSheet; imports: string[] } | null>();
const wanted: string[] = [];

/** The rules of a sheet and, for a copy, of what it imports. Throws if some aren't known. */
export function ruleListsOf(sheet: CSSStyleSheet): CSSRuleList[] {
  const address = sheet.href ?? "";
  try {
    if (!copies.has(address)) return [sheet.cssRules];
  } catch {
    // It is from another origin.
  }
  const lists: CSSRuleList[] = [];
  const addresses = new Set([address]);
  for (const next of addresses) {
    if (!copies.has(next)) want(next);
    const copy = copies.get(next);
    if (!copy) throw new TypeError("a style sheet can't be read");
    lists.push(copy.sheet.cssRules);
    for (const imported of copy.imports) addresses.add(imported);
  }
  return lists;
}

/** Whether `ruleListsOf` has found the sheet to be another origin's. */
export function isForeign(sheet: CSSStyleSheet) {
  return copies.has(sheet.href ?? "");
}

function want(address: string) {
  copies.set(address, null);
  wanted.push(address);
}

/** The addresses of the sheets that were missed since the last call. */
export function takeWantedSheets() {
  // A walk stops at the first sheet that it can't read, and its neighbours will be missed next.
  for (const sheet of wanted.length > 0 ? document.styleSheets : []) {
    try {
      ruleListsOf(sheet);
    } catch {
      // It is wanted now.
    }
  }
  return wanted.splice(0);
}

export function learnSheet(address: string, text: string) {
  // A constructed sheet loads nothing, and leaves out `@import`.
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(text);
  const imports = [...text.matchAll(IMPORTS)].map(
    ([, double, single, bare]) => URL.parse(double ?? single ?? bare ?? "", address)?.href ?? "",
  );
  copies.set(address, { sheet, imports });
}
