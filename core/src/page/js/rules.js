// Which elements the page's CSS may style in the ways that a thorough read asks about. On a large
// page, asking the rules is far cheaper than asking every element.

/** On a page with fewer elements than this, or with more rules than elements, it isn't. */
const FEWEST_FOR_RULES = 300;
/** Elements that the browser's own style sheet gives none of those styles, but as `KINDS` says. */
const UNSTYLED = setOf(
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

/**
 * @typedef {object} Ruled
 * @property {Set<Element>} generating Those that may have generated text.
 * @property {Set<Element>} lettered Those that may not inherit their cursor, case and white space.
 * @property {Set<Element>} clipping Those that may scroll or hide their content.
 */

/**
 * A superset of each kind in the document's own tree, or null if the rules can't tell: one sheet is
 * from another origin, or a rule that matters is scoped or animated.
 * @param {number} elements How many the document has.
 * @returns {Ruled | null}
 */
function askRules(elements) {
  if (elements < FEWEST_FOR_RULES) return null;
  const kinds = KINDS.map(({ given, always }) => ({ given, selectors: [always] }));
  let allowance = elements;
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
      const declared = rule.style?.cssText ?? "";
      for (const { given, selectors } of kinds) {
        if (given.test(declared)) selectors.push(selectorOf(line ?? []));
      }
      const inner = rule.cssRules ?? rule.styleSheet?.cssRules;
      if (inner?.length) visit(inner, rule instanceof CSSScopeRule ? null : line);
    }
  };
  try {
    for (const sheet of [...document.styleSheets, ...document.adoptedStyleSheets]) {
      visit(sheet.cssRules, []);
    }
    // One query for each is faster than one for the list, which has no short cuts.
    const [generating, lettered, clipping] = kinds.map(
      ({ selectors }) => new Set(selectors.flatMap((it) => [...document.querySelectorAll(it)])),
    );
    return /** @type {Ruled} */ ({ generating, lettered, clipping });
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
