// Which elements the page's CSS may give generated text, a cursor or a case of their own. On a large
// page, asking the rules is far cheaper than asking every element.

/** Below this many elements, or above this many rules for each, it isn't. */
const FEWEST_FOR_RULES = 300;
const RULES_AN_ELEMENT = 1;
/** Elements that the browser's own style sheet gives neither a cursor, a case nor generated text. */
const UNSTYLED = setOf(
  "div span p code pre em strong b i small sub sup li ul ol dl dt dd h1 h2 h3 h4 h5 h6 section " +
    "article header footer nav main aside table thead tbody tr td th br wbr hr details",
);
const SELECTOR_PARTS = /\\.|"(?:[^"\\]|\\.)*"|&|::(?:before|after)\b/gs;

/**
 * @typedef {object} Ruled
 * @property {Set<Element>} generating
 * @property {Set<Element>} lettered Those that may not inherit their cursor and case.
 */

/**
 * A superset of each kind in the document's own tree, or null if the rules can't tell: one sheet is
 * from another origin, or a rule that matters is scoped or animated.
 * @param {number} elements How many the document has.
 * @returns {Ruled | null}
 */
function askRules(elements) {
  if (elements < FEWEST_FOR_RULES) return null;
  const [generating, lettered] = [["q"], ["[style]", "[contenteditable]"]];
  let allowance = elements * RULES_AN_ELEMENT;
  /**
   * @param {CSSRuleList} rules
   * @param {CSSStyleRule[] | null} around The style rules that they are nested in; null in a scope.
   */
  const visit = (rules, around) => {
    allowance -= rules.length;
    if (allowance < 0) throw "too many";
    for (let index = 0, count = rules.length; index < count; index++) {
      const rule = /** @type {CSSStyleRule & CSSImportRule} */ (rules[index]);
      const line = rule instanceof CSSStyleRule ? around && [...around, rule] : around;
      const { style } = rule;
      const content = style?.content;
      const letters = style && (style.cursor || style.textTransform || style.all);
      if (content || letters) {
        const selector = selectorOf(line ?? []);
        if (content || style.all) generating.push(selector);
        if (letters) lettered.push(selector);
      }
      const inner = rule.cssRules ?? rule.styleSheet?.cssRules;
      if (inner?.length) visit(inner, rule instanceof CSSScopeRule ? null : line);
    }
  };
  try {
    for (const sheet of [...document.styleSheets, ...document.adoptedStyleSheets]) {
      visit(sheet.cssRules, []);
    }
    const matching = (/** @type {string[]} */ all) =>
      new Set(document.querySelectorAll(all.join()));
    return { generating: matching(generating), lettered: matching(lettered) };
  } catch {
    return null;
  }
}

/**
 * Matches the elements that the innermost rule styles, or whose generated text it does.
 * @param {CSSStyleRule[]} line
 */
function selectorOf(line) {
  if (line.length === 0) throw "no selector";
  return line.reduce(
    (outer, { selectorText }) =>
      selectorText.replace(SELECTOR_PARTS, (part) => {
        if (part === "&") return `:is(${outer})`;
        return part.startsWith("::") ? ":is(*)" : part;
      }),
    ":root",
  );
}
