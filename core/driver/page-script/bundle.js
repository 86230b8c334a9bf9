function () {
// Generated from src/main.ts by `make page-script`. Don't edit.
"use strict";
const mainArgument = this;
let mainResult;

// src/dom.ts
function getter(prototype, name) {
  const get = Object.getOwnPropertyDescriptor(prototype, name)?.get;
  return (node) => get.call(node);
}
var parentOf = getter(Node.prototype, "parentNode");
var firstChildOf = getter(Node.prototype, "firstChild");
var nextSiblingOf = getter(Node.prototype, "nextSibling");
var nodeTypeOf = getter(Node.prototype, "nodeType");
var { ELEMENT_NODE, TEXT_NODE, CDATA_SECTION_NODE } = Node;
var tagOf = getter(Element.prototype, "localName");
var openRootOf = getter(Element.prototype, "shadowRoot");
var { getAttribute, getAttributeNames, matches } = Element.prototype;
var attributeOf = (element, name) => getAttribute.call(element, name);
var matchesSelector = (element, selector) => matches.call(element, selector);

// src/entries.ts
var ownDocument = document;
var entries = /* @__PURE__ */ new WeakMap();
var byId = /* @__PURE__ */ new Map();
var lastId = 0;
function entryOf(element) {
  let entry = entries.get(element);
  if (!entry) {
    entry = {
      id: ++lastId,
      element,
      tag: tagOf(element),
      children: [],
      content: [],
      shadow: null,
      computed: null,
      layout: "",
      style: 0,
      ruled: 0,
      signature: 0,
      inherited: 0,
      marker: "",
      before: "",
      after: "",
      sent: "",
      live: false,
      secret: false,
      ref: 0,
      height: 0,
      pass: 0
    };
    entries.set(element, entry);
  }
  return entry;
}
function idOf(element) {
  const entry = entryOf(element);
  byId.set(entry.id, entry);
  return entry.id;
}
function elementOf(id) {
  const element = byId.get(id)?.element;
  if (!element?.isConnected || element.ownerDocument !== document) throw "gone";
  return element;
}
function identify(...nodes) {
  return nodes.map(
    (it) => it instanceof Element && it.ownerDocument === ownDocument ? idOf(it) : 0
  );
}

// src/other-applications.ts
var OWN_SCHEMES = /^(https?|wss?|file|about|blob|data|javascript|filesystem|view-source|devtools|chrome[\w-]*):/;
function refuseOtherApplication(event) {
  if (!OWN_SCHEMES.test(event.destination.url)) event.preventDefault();
}

// src/flat-tree.ts
function shadowOf(element) {
  return entries.get(element)?.shadow ?? openRootOf(element);
}
function flatParent(node) {
  const parent = parentOf(node);
  if (parent instanceof ShadowRoot) return parent.host;
  if (!(parent instanceof Element)) return null;
  const slots = shadowOf(parent)?.querySelectorAll("slot") ?? [];
  return [...slots].find((slot) => slot.assignedNodes().includes(node)) ?? parent;
}
function ancestry(element) {
  const line = [];
  for (let at = element; at; at = flatParent(at)) line.push(at);
  return line;
}
function flatChildren(element, entry) {
  if ((entry?.tag ?? "slot") === "slot" && element instanceof HTMLSlotElement) {
    const assigned = element.assignedNodes();
    if (assigned.length > 0) return assigned;
  }
  const nodes = [];
  const root = entry ? entry.shadow : shadowOf(element);
  for (let at = firstChildOf(root ?? element); at; at = nextSiblingOf(at)) nodes.push(at);
  return nodes;
}
function focusedElement() {
  let element = document.activeElement;
  for (let inner = element; inner; inner = shadowOf(inner)?.activeElement ?? null) element = inner;
  return element;
}
function elementAt(x, y) {
  let hit = document.elementFromPoint(x, y);
  while (hit) {
    const root = shadowOf(hit);
    const inner = root?.elementsFromPoint(x, y).find((found) => found.getRootNode() === root);
    if (!inner) break;
    hit = inner;
  }
  return hit;
}

// src/validation.ts
var MOST_REPORTED = 5;
var rejected = /* @__PURE__ */ new Set();
function noteRejection({ isTrusted, target }) {
  if (isTrusted && target instanceof Element && rejected.size < MOST_REPORTED) {
    rejected.add(target);
  }
}
function takeRejections() {
  const fields = [...rejected].filter((field) => field.isConnected && field.validationMessage);
  rejected.clear();
  const isShown = fields.some((it) => it === focusedElement() || it.matches(":user-invalid"));
  return isShown ? fields.map((field) => [idOf(field), field.validationMessage]) : [];
}

// src/changes.ts
var MOST_NOTED = 2e4;
var STYLE_SOURCES = /* @__PURE__ */ new Set(["style", "link"]);
var SCRIPTLESS = matchMedia("(scripting: none)").matches;
var changed = {
  /** Elements whose attributes, text or children changed. */
  content: /* @__PURE__ */ new Set(),
  /** Elements whose attributes changed, which may restyle all that they hold. */
  attributes: /* @__PURE__ */ new Set(),
  /** Elements that were added or moved, which may restyle them too. */
  arrived: /* @__PURE__ */ new Set(),
  /** Whether any text or children changed, or an attribute other than a class or a style. */
  wording: false,
  /** Whether any element's content may have changed. */
  everything: true,
  /** Whether any element's style may have changed. */
  styles: true,
  /** How many nodes were added, with all that they hold. */
  added: 0,
  /** Counts mutations and scrolls, so that a wait can tell whether the page is still at work. */
  count: 0,
  scrolledAt: -Infinity,
  /** Whether a link has asked for a download since `measureActivity` last reported. */
  download: false
};
var restyledAt = /* @__PURE__ */ new WeakMap();
var observer = new MutationObserver(noteMutations);
var watching = new AbortController();
var alsoTell = () => {
};
function noteMutations(records) {
  alsoTell(records);
  changed.count += records.length;
  for (const record of records) {
    changed.everything ||= record.target === document;
    let target = record.type === "characterData" ? parentOf(record.target) : record.target;
    if (target instanceof ShadowRoot) target = target.host;
    if (!(target instanceof Element)) continue;
    if (record.attributeName === "style") restyledAt.set(target, performance.now());
    if (record.attributeName === "type" && record.oldValue?.toLowerCase() === "password") {
      entryOf(target).secret = true;
    }
    if (changed.everything) continue;
    for (const node of record.addedNodes) {
      changed.added += sizeOf(node);
      if (node instanceof Element) changed.arrived.add(node);
    }
    changed.content.add(target);
    changed.wording ||= record.attributeName !== "style" && record.attributeName !== "class";
    if (record.type === "attributes") changed.attributes.add(target);
    changed.styles ||= [target, ...record.addedNodes, ...record.removedNodes].some(isStyleSource);
  }
  if (changed.content.size + changed.arrived.size > MOST_NOTED) {
    forgetChanges();
    changed.everything = true;
  }
}
function sizeOf(node) {
  let size = 1;
  for (const walker = document.createTreeWalker(node); walker.nextNode(); ) size++;
  return size;
}
function isStyleSource(node) {
  return node instanceof Element && STYLE_SOURCES.has(tagOf(node));
}
function forgetChanges() {
  changed.content.clear();
  changed.attributes.clear();
  changed.arrived.clear();
  changed.everything = changed.styles = changed.wording = false;
}
function watchRoot(root) {
  observer.observe(root, {
    subtree: true,
    childList: true,
    characterData: true,
    attributes: true,
    attributeOldValue: true,
    characterDataOldValue: true
  });
  listen(root, "invalid", noteRejection);
}
function listen(target, type, listener) {
  target.addEventListener(type, listener, {
    capture: true,
    passive: true,
    signal: watching.signal
  });
}
function dispose() {
  observer.disconnect();
  watching.abort();
  byId.clear();
}
function flushMutations() {
  noteMutations(observer.takeRecords());
}
function watchDocument(listener) {
  alsoTell = listener;
  watchRoot(document);
  listen(window, "scroll", () => {
    changed.count++;
    changed.scrolledAt = performance.now();
  });
  listen(window, "resize", (event) => {
    changed.styles ||= event.target === window;
  });
  listen(document, "load", (event) => {
    changed.styles ||= event.target instanceof Node && isStyleSource(event.target);
  });
  window.navigation?.addEventListener("navigate", refuseOtherApplication, {
    signal: watching.signal
  });
  listen(window.navigation ?? window, "navigate", (event) => {
    changed.download ||= typeof event.downloadRequest === "string";
  });
}

// src/own-timers.ts
var [ownTimers, lastId2] = [0, 0];
function setOwnTimeout(callback, delay = 0) {
  ownTimers++;
  lastId2 = setTimeout(callback, delay);
  return lastId2;
}
function pageTimers() {
  clearTimeout(setOwnTimeout(() => {
  }));
  return lastId2 - ownTimers;
}

// src/generated-text.ts
var CONTENT_PARTS = /(\w[\w-]*)\(((?:"(?:[^"\\]|\\.)*"|[^"])*?)\)|"((?:[^"\\]|\\.)*)"|[\w-]+|\//gs;
var COUNTER_ARGUMENTS = /^([^,]+)(?:, "((?:[^"\\]|\\.)*)")?(?:, (.+))?$/s;
var QUOTES = { "open-quote": "\u201C", "close-quote": "\u201D" };
var LATIN = "abcdefghijklmnopqrstuvwxyz";
var ALPHABETS = {
  alpha: LATIN,
  latin: LATIN,
  greek: "\u03B1\u03B2\u03B3\u03B4\u03B5\u03B6\u03B7\u03B8\u03B9\u03BA\u03BB\u03BC\u03BD\u03BE\u03BF\u03C0\u03C1\u03C3\u03C4\u03C5\u03C6\u03C7\u03C8\u03C9"
};
var BULLETS = { none: "", disc: "\u2022", circle: "\u25E6", square: "\u25AA" };
var ROMAN = Object.entries({
  ...{ m: 1e3, cm: 900, d: 500, cd: 400, c: 100, xc: 90 },
  ...{ l: 50, xl: 40, x: 10, ix: 9, v: 5, iv: 4, i: 1 }
});
function contentText(content, valuesOf) {
  let [text, alternative] = ["", false];
  for (const [part, call, inside, literal] of content.matchAll(CONTENT_PARTS)) {
    if (part === "/") {
      [text, alternative] = ["", true];
    } else if (call === "counter" || call === "counters") {
      const [, name = "", joint = "", style] = COUNTER_ARGUMENTS.exec(inside ?? "") ?? [];
      const values = (valuesOf?.(name) ?? []).slice(call === "counter" ? -1 : 0);
      text += values.map((value) => numeral(value, style)).join(unescaped(joint));
    } else {
      text += literal === void 0 ? QUOTES[part] ?? "" : unescaped(literal);
    }
  }
  return { text, alternative };
}
function numeral(value, style = "decimal") {
  if (Object.hasOwn(BULLETS, style)) return BULLETS[style] ?? "";
  if (style === "decimal-leading-zero") return String(value).padStart(2, "0");
  const [, height, system = ""] = /^(lower|upper)-(alpha|latin|greek|roman)$/.exec(style) ?? [];
  if (!height || value < 1 || system === "roman" && value > 3999) return String(value);
  const alphabet = ALPHABETS[system];
  let [text, left] = ["", value];
  if (alphabet) {
    for (; left > 0; left = Math.floor((left - 1) / alphabet.length)) {
      text = alphabet[(left - 1) % alphabet.length] + text;
    }
  } else {
    for (const [letters, worth] of ROMAN) for (; left >= worth; left -= worth) text += letters;
  }
  return height === "upper" ? text.toUpperCase() : text;
}
function unescaped(literal) {
  return literal.replace(
    /\\([0-9a-f]{1,6}) ?|\\(.)/gis,
    (_, hex, character) => hex ? String.fromCodePoint(Number.parseInt(hex, 16)) : character
  );
}

// src/overflow.ts
function pageBox() {
  return document.scrollingElement ?? document.documentElement;
}
function scrollsOn(element, axis) {
  const overflow = (it) => getComputedStyle(it)[axis === "y" ? "overflowY" : "overflowX"];
  const spare = axis === "y" ? element.scrollHeight - element.clientHeight : element.scrollWidth - element.clientWidth;
  if (spare <= 1) return false;
  const root = document.documentElement;
  const source = overflow(root) === "visible" ? document.body ?? root : root;
  if (element === pageBox()) return !/hidden|clip/.test(overflow(source));
  return element !== source && /auto|scroll/.test(overflow(element));
}
function roomToScroll(box, axis, sign) {
  const span = axis === "y" ? box.scrollHeight - box.clientHeight : box.scrollWidth - box.clientWidth;
  const at = axis === "y" ? box.scrollTop : box.scrollLeft;
  const { direction, flexDirection } = getComputedStyle(box);
  const reversed = axis === "y" ? flexDirection === "column-reverse" : direction === "rtl" !== (flexDirection === "row-reverse");
  const fromStart = at < 0 || reversed && at === 0 ? span + at : at;
  return Math.max(0, Math.floor(sign > 0 ? span - fromStart : fromStart));
}

// src/selector-matches.ts
var FEW_SUBTREES = 12;
var LITERALS = /\\.|"(?:[^"\\]|\\.)*"|:(?:is|not|where)\(|:root\b/gs;
var { querySelectorAll } = Element.prototype;
var kept = /* @__PURE__ */ new Map();
function startMatching() {
  const subtrees = [...changed.attributes, ...changed.arrived];
  const unknown = changed.everything || SCRIPTLESS;
  const before2 = unknown || subtrees.length > FEW_SUBTREES ? null : kept;
  kept = /* @__PURE__ */ new Map();
  return (selector) => {
    if (/[:+~]/.test(selector.replace(LITERALS, ""))) return document.querySelectorAll(selector);
    const known = kept.get(selector);
    if (known) return known;
    const old = before2?.get(selector);
    const found = old ?? new Set(document.querySelectorAll(selector));
    for (const root of old ? subtrees : []) {
      if (matchesSelector(root, selector)) found.add(root);
      for (const element of querySelectorAll.call(root, selector)) found.add(element);
    }
    if (old && changed.content.size > 0) {
      for (const element of found) if (!element.isConnected) found.delete(element);
    }
    kept.set(selector, found);
    return found;
  };
}

// src/foreign-sheets.ts
var IMPORTS = /@import\s*(?:url\(\s*)?(?:"([^"]*)"|'([^']*)'|([^\s)]+))/g;
var copies = /* @__PURE__ */ new Map();
var wanted = [];
function ruleListsOf(sheet) {
  const address = sheet.href ?? "";
  try {
    if (!copies.has(address)) return [sheet.cssRules];
  } catch {
  }
  const lists = [];
  const addresses = /* @__PURE__ */ new Set([address]);
  for (const next of addresses) {
    if (!copies.has(next)) want(next);
    const copy = copies.get(next);
    if (!copy) throw new TypeError("a style sheet can't be read");
    lists.push(copy.sheet.cssRules);
    for (const imported of copy.imports) addresses.add(imported);
  }
  return lists;
}
function want(address) {
  copies.set(address, null);
  wanted.push(address);
}
function takeWantedSheets() {
  for (const sheet of wanted.length > 0 ? document.styleSheets : []) {
    try {
      ruleListsOf(sheet);
    } catch {
    }
  }
  return wanted.splice(0);
}
function learnSheet(address, text) {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(text);
  const imports = [...text.matchAll(IMPORTS)].map(
    ([, double, single, bare]) => URL.parse(double ?? single ?? bare ?? "", address)?.href ?? ""
  );
  copies.set(address, { sheet, imports });
}

// src/sheets.ts
var NESTING_PARTS = /\\.|"(?:[^"\\]|\\.)*"|&/gs;
var LIST_PARTS = /\\.|"(?:[^"\\]|\\.)*"|[(),]/gs;
function eachRule(root, allowance, visit) {
  let left = allowance;
  const walk = (rules, around) => {
    left -= rules.length;
    if (left < 0) throw new RangeError("too many rules");
    for (let index = 0, count = rules.length; index < count; index++) {
      const rule = rules[index];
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
    for (const rules of ruleListsOf(sheet)) walk(rules, { nesting: [], contained: false });
  }
}
function settingOf(rule, around) {
  const { nesting, contained } = around;
  if (rule instanceof CSSStyleRule) return { nesting: nesting && [...nesting, rule], contained };
  if (rule instanceof CSSScopeRule) return { nesting: null, contained };
  return rule instanceof CSSContainerRule ? { nesting, contained: true } : around;
}
function applies(media) {
  return !media?.length || matchMedia(media.mediaText).matches;
}
function selectorsOf({ nesting }) {
  if (!nesting) throw new TypeError("a scoped rule has no selector of its own");
  const list = nesting.reduce(
    (outer, { selectorText }) => selectorText.replace(NESTING_PARTS, (part) => part === "&" ? `:is(${outer})` : part),
    ":root"
  );
  const selectors = [];
  let [start, depth] = [0, 0];
  for (const { 0: part, index } of list.matchAll(LIST_PARTS)) {
    depth += Number(part === "(") - Number(part === ")");
    if (part !== "," || depth > 0) continue;
    selectors.push(list.slice(start, index));
    start = index + 1;
  }
  return [...selectors, list.slice(start)];
}

// src/word-set.ts
var setOf = (words) => new Set(words.split(" "));

// src/rules.ts
var GENERATING = 1;
var TEXT_STYLING = 2;
var CLIPPING = 4;
var FADING = 8;
var PLACING = 16;
var ORDERING = 32;
var UNSETTLED = 64;
var ANY_KIND = 127;
var FEWEST_FOR_RULES = 300;
var UNSTYLED = setOf(
  "div span p code em strong b i small sub sup li ul ol dl dt dd h1 h2 h3 h4 h5 h6 section article header footer nav main aside thead tbody tr td th br wbr details"
);
var KINDS = [
  { kind: GENERATING, given: "(?:content|counter-\\w+):", always: "q" },
  {
    kind: TEXT_STYLING,
    given: "(?:cursor|text-transform|white-space[\\w-]*):",
    always: "[contenteditable] [nowrap]"
  },
  {
    kind: CLIPPING,
    given: "(?:overflow(?:-x|-y|-block|-inline)?|content-visibility):",
    always: "[popover] [hidden]"
  },
  {
    kind: FADING,
    given: "(?:opacity|filter|clip|clip-path):",
    always: "[opacity] [aria-hidden] [inert]"
  },
  {
    kind: PLACING,
    given: "(?:transform|translate|scale|left|right|top|bottom|inset[\\w-]*):|position: (?!static|relative)|margin[\\w-]*:[^;]*(?:-|: ;)",
    always: "dialog [popover]"
  },
  {
    kind: ORDERING,
    given: "(?:order|grid-area|grid-(?:row|column)(?:-start)?):|flex-\\w+:[^;]*(?:reverse|var\\()",
    always: "[aria-rowindex]"
  }
].map((it) => ({ ...it, given: new RegExp(`(?:^| )(?:all:|${it.given})`) }));
var INDIRECT = /(?:^| )(?:content|cursor|text-transform|white-space|overflow|all)[\w-]*:(?:"(?:[^"\\]|\\.)*"|[^;"])*?(?:var\(|if\(|inherit| ;)/;
var SHAPES_TEXT = /(?:^| )(?:display|visibility|position|float):/;
var PSEUDO_ELEMENT = /::(?:before|after|marker)$/;
var [lastRules, edition] = ["", 0];
function matchRules(elements) {
  const matching = startMatching();
  if (elements < FEWEST_FOR_RULES) return null;
  const matches2 = /* @__PURE__ */ new Map();
  const add = (element, kinds, mark2) => {
    const match = matches2.get(element) ?? { kinds: 0, signature: edition };
    match.kinds |= kinds;
    match.signature = Math.imul(match.signature ^ mark2, 2654435761) >>> 2;
    matches2.set(element, match);
  };
  try {
    let mark2 = 0;
    for (const [selector, kinds] of selectorsThatMatter(elements)) {
      mark2++;
      const query = selector.replace(PSEUDO_ELEMENT, ":is(*)");
      for (const element of matching(query)) add(element, kinds, mark2);
    }
  } catch {
    return null;
  }
  for (const element of matching("[style]")) {
    const kinds = kindsIn(element.style?.cssText ?? "all: inherit");
    if (kinds) add(element, kinds, 0);
  }
  for (const { effect } of document.getAnimations()) {
    if (effect instanceof KeyframeEffect && effect.target) add(effect.target, ANY_KIND, -1);
  }
  return matches2;
}
function selectorsThatMatter(allowance) {
  const selectors = /* @__PURE__ */ new Map();
  const add = (selector, kinds) => selectors.set(selector, (selectors.get(selector) ?? 0) | kinds);
  for (const { kind, always } of KINDS) for (const it of always.split(" ")) add(it, kind);
  let rules = "";
  eachRule(document, allowance, (rule, setting) => {
    const declared = rule.style.cssText;
    const kinds = kindsIn(declared);
    const shapes = SHAPES_TEXT.test(declared) && setting.nesting?.at(-1)?.selectorText.includes("::");
    if (!kinds && !shapes) return;
    const unsettled = setting.contained ? UNSETTLED : 0;
    for (const selector of selectorsOf(setting)) {
      const pseudo = PSEUDO_ELEMENT.test(selector);
      const own = pseudo ? kinds & (GENERATING | UNSETTLED) : kinds;
      if (!own && !(pseudo && shapes)) continue;
      const shaped = pseudo && /(?:display|visibility): var\(/.test(declared) ? UNSETTLED : 0;
      add(selector, own | unsettled | shaped);
      rules += `${selector}{${declared}}`;
    }
  });
  if (rules !== lastRules) [lastRules, edition] = [rules, edition + 65537];
  return selectors;
}
function kindsIn(declarations) {
  let kinds = 0;
  for (const { kind, given } of KINDS) if (given.test(declarations)) kinds |= kind;
  return kinds && INDIRECT.test(declarations) ? kinds | UNSETTLED : kinds;
}

// src/style.ts
var HIDDEN = 1;
var INVISIBLE = 2;
var BLOCK = 4;
var BOX = 8;
var POINTER = 16;
var SCROLLS = 32;
var KEEPS_LINES = 64;
var CASES = { uppercase: 128, lowercase: 256, capitalize: 512 };
var INHERITED = POINTER | KEEPS_LINES | 128 | 256 | 512;
var BEFORE_APART = 1024;
var AFTER_APART = 2048;
var MAY_SCROLL = 4096;
var HIDES_CONTENT = 8192;
var CLIPS = 1 << 14;
var COUNTS = 1 << 15;
var SCROLLS_BOTH_WAYS = 1 << 16;
var FLOWING = /* @__PURE__ */ new Set(["inline", "contents", "ruby", "ruby-text"]);
var POINTERS = /* @__PURE__ */ new Set(["pointer", "grab", "move", "zoom-in"]);
function restyle(entry, hidden, touched, { kinds: ruled, signature }, outer) {
  const { style, before: before2, after, element } = entry;
  entry.computed ??= getComputedStyle(element);
  const computed = entry.computed;
  const display = hidden ? "none" : entry.tag === "area" ? "inline" : computed.display;
  if (display === "none" || display === "") {
    entry.layout = entry.before = entry.after = "";
    entry.style = HIDDEN;
    return style !== HIDDEN;
  }
  const visible = computed.visibility === "visible";
  const layout = visible ? display : `${display} invisible`;
  const inherited = outer < 0 ? outer : outer & INHERITED;
  const styled = (ruled | entry.ruled) & UNSETTLED || signature !== entry.signature;
  const same = layout === entry.layout && inherited === entry.inherited && inherited >= 0;
  entry.layout = layout;
  entry.inherited = inherited;
  entry.ruled = ruled;
  entry.signature = signature;
  if (touched || styled || !same) {
    const unstyled = UNSTYLED.has(entry.tag);
    const inherits = unstyled && inherited >= 0 && !(ruled & TEXT_STYLING);
    const clips2 = !FLOWING.has(display) && (!unstyled || ruled & CLIPPING);
    const text = inherits ? inherited : textBits(computed);
    const generates = ruled & GENERATING;
    entry.style = (visible ? 0 : INVISIBLE) | text | boxBit(display) | (clips2 ? clipBits(computed) : 0);
    entry.before = generates ? generatedText(entry, "before", BEFORE_APART) : "";
    entry.after = generates ? generatedText(entry, "after", AFTER_APART) : "";
    if (generates && display.includes("list-item")) {
      if (getComputedStyle(element, "::marker").content !== "normal") entry.style |= COUNTS;
    }
  }
  if (entry.style & MAY_SCROLL) {
    const scrolls = scrollsOn(element, "y") || scrollsOn(element, "x");
    entry.style = scrolls ? entry.style | SCROLLS : entry.style & ~SCROLLS;
  }
  return entry.style !== style || entry.before !== before2 || entry.after !== after;
}
function textBits(computed) {
  return (POINTERS.has(computed.cursor) ? POINTER : 0) | (CASES[computed.textTransform] ?? 0) | (computed.whiteSpaceCollapse === "collapse" ? 0 : KEEPS_LINES);
}
function boxBit(display) {
  if (FLOWING.has(display)) return 0;
  return display.startsWith("inline") || display === "math" ? BOX : BLOCK;
}
function clipBits({ overflow, contentVisibility }) {
  return (overflow === "visible" ? 0 : CLIPS) | (/auto|scroll/.test(overflow) ? MAY_SCROLL : 0) | (/visible|hidden|clip/.test(overflow) ? 0 : SCROLLS_BOTH_WAYS) | (contentVisibility === "hidden" ? HIDES_CONTENT : 0);
}
function boxTraits(computed) {
  const box = computed.display === "none" ? 0 : boxBit(computed.display);
  return box && box | clipBits(computed);
}
function generatedText(entry, part, apart) {
  const computed = getComputedStyle(entry.element, `::${part}`);
  const content = computed.content;
  if (content === "none" || content === "normal") return "";
  if (computed.display === "none" || computed.visibility !== "visible") return "";
  const { text, alternative } = contentText(content);
  if (alternative || !FLOWING.has(computed.display)) entry.style |= apart;
  if (!/\bcounters?\(/.test(content)) return text;
  entry.style |= COUNTS;
  return entry[part];
}

// src/shadow-roots.ts
var SHADOW_HOSTS = setOf(
  "article aside blockquote body div footer h1 h2 h3 h4 h5 h6 header main nav p section span"
);
var suspects = [];
var shadowRoots = [];
var undefinedElements = /* @__PURE__ */ new Set();
function restartRootSearch() {
  const upgraded = [...undefinedElements].filter((it) => !it.isConnected || it.matches(":defined"));
  for (const element of upgraded) {
    undefinedElements.delete(element);
    changed.content.add(element);
  }
  shadowRoots = [];
  suspects = upgraded;
}
function suspectIfHost(entry) {
  const custom = entry.tag.includes("-");
  if (entry.shadow || openRootOf(entry.element)) return;
  if (custom && !entry.element.matches(":defined")) undefinedElements.add(entry.element);
  if (custom || SHADOW_HOSTS.has(entry.tag)) suspects.push(entry.element);
}
function suspectEveryHost() {
  for (const entry of byId.values()) suspectIfHost(entry);
}
function takeGrowth() {
  const addedNodes = changed.added;
  changed.added = 0;
  return { addedNodes, closedRoots: shadowRoots.filter((root) => root.mode === "closed").length };
}
function heightChanged(entry) {
  const { height, style, tag } = entry;
  if (style === HIDDEN || !(tag.includes("-") || style & BLOCK && SHADOW_HOSTS.has(tag)))
    return false;
  entry.height = entry.element.offsetHeight;
  return entry.height !== height;
}
function enterRoot(root) {
  entryOf(root.host).shadow = root;
  changed.content.add(root.host);
  changed.attributes.add(root.host);
  watchRoot(root);
  return true;
}
function enterClosed(...roots) {
  return roots.filter((root) => root instanceof ShadowRoot && enterRoot(root)).length > 0;
}
function takeSuspects() {
  return suspects.splice(0).filter((node) => node instanceof Element && !shadowOf(node));
}

// src/animation.ts
var RECENT = 120;
var LONGEST_FRAME = 100;
var PAINT_ONLY = /color|shadow|background|outline|fill|stroke|filter|decoration|radius/i;
var KEYFRAME_KEYS = setOf("offset computedOffset easing composite");
function mayBeMoving(element) {
  const line = ancestry(element);
  const since = performance.now() - RECENT;
  flushMutations();
  return changed.scrolledAt > since || line.some((at) => (restyledAt.get(at) ?? -Infinity) > since) || finiteAnimations().length > 0;
}
async function holdsStill(element) {
  const place = () => JSON.stringify(element.getBoundingClientRect());
  const before2 = place();
  await nextFrame();
  await nextFrame();
  return place() === before2;
}
function nextFrame() {
  if (SCRIPTLESS) return Promise.resolve();
  return new Promise((resolve) => {
    const timer2 = setOwnTimeout(resolve, LONGEST_FRAME);
    requestAnimationFrame(() => {
      clearTimeout(timer2);
      setOwnTimeout(resolve);
    });
  });
}
function allAnimations() {
  return [document, ...shadowRoots].flatMap((root) => root.getAnimations());
}
function finiteAnimations(among = allAnimations()) {
  return among.filter(({ playState, effect, timeline }) => {
    if (playState !== "running" || !(timeline instanceof DocumentTimeline)) return false;
    if (!(effect instanceof KeyframeEffect)) return false;
    if (effect.getComputedTiming().endTime === Infinity) return false;
    const properties = effect.getKeyframes().flatMap(Object.keys);
    return properties.some((name) => !KEYFRAME_KEYS.has(name) && !PAINT_ONLY.test(name));
  });
}
async function isAnimating() {
  await nextFrame();
  return finiteAnimations().length > 0;
}

// src/boxes.ts
var SPOTS = [0.5, 0.25, 0.75, 0.05, 0.95];
function isVisible(element) {
  return isDrawn(element) && boxesOf(element).length > 0;
}
function isDrawn(element) {
  const boxed = ancestry(imageOf(element) ?? element).find(
    (at) => getComputedStyle(at).display !== "contents"
  );
  return Boolean(boxed?.checkVisibility()) && getComputedStyle(element).visibility === "visible";
}
function imageOf(element) {
  const map = element instanceof HTMLAreaElement && element.closest("map");
  return map && [...document.images].find((image) => image.useMap === `#${map.name}`) || null;
}
function boxesOf(element) {
  const solid = (box) => box.width > 0 && box.height > 0;
  const image = imageOf(element);
  if (image) return [areaBox(element, image)].filter(solid);
  const own = [...element.getClientRects()].filter(solid);
  if (own.length > 0 || getComputedStyle(element).overflow !== "visible") return own;
  const range = document.createRange();
  return flatChildren(element).flatMap((node) => {
    if (node instanceof Element) return boxesOf(node);
    range.selectNode(node);
    return [...range.getClientRects()].filter(solid);
  });
}
function outerBox(element) {
  const own = element.getBoundingClientRect();
  const boxes = own.width > 0 && own.height > 0 ? [] : boxesOf(element);
  return boxes.reduce((all, box) => {
    const [x, y] = [Math.min(all.x, box.x), Math.min(all.y, box.y)];
    return new DOMRect(
      x,
      y,
      Math.max(all.right, box.right) - x,
      Math.max(all.bottom, box.bottom) - y
    );
  }, boxes[0] ?? own);
}
function firstBoxed(element) {
  if (getComputedStyle(element).display !== "contents") return element;
  const child = flatChildren(element).find((it) => it instanceof Element && isVisible(it));
  if (child instanceof Element) return firstBoxed(child);
  return ancestry(element).find((at) => at.checkVisibility()) ?? element;
}
function areaBox(area, image) {
  const box = image.getBoundingClientRect();
  let numbers = (area.coords.match(/-?[\d.]+/g) ?? []).map(Number);
  const [x = 0, y = 0, radius = 0] = numbers;
  if (numbers.length < 3) return box;
  if (numbers.length === 3) numbers = [x - radius, y - radius, x + radius, y + radius];
  const xs = numbers.filter((_, index) => index % 2 === 0);
  const ys = numbers.filter((_, index) => index % 2 === 1);
  const [left, top] = [Math.min(...xs), Math.min(...ys)];
  return new DOMRect(box.x + left, box.y + top, Math.max(...xs) - left, Math.max(...ys) - top);
}
function overlap(a, b) {
  const [x, y] = [Math.max(a.left, b.left), Math.max(a.top, b.top)];
  const [width, height] = [Math.min(a.right, b.right) - x, Math.min(a.bottom, b.bottom) - y];
  return width > 0 && height > 0 ? new DOMRect(x, y, width, height) : null;
}
function spotsIn(element, position, parts) {
  if (position) {
    const { x, y } = element.getBoundingClientRect();
    return [[x + position[0], y + position[1]]];
  }
  let clip = new DOMRect(0, 0, innerWidth, innerHeight);
  const boxes = (parts ?? boxesOf(element)).slice(0, 8);
  for (const ancestor of ancestry(flatParent(element))) {
    if (getComputedStyle(ancestor).overflow === "visible") continue;
    const inner = overlap(clip, ancestor.getBoundingClientRect());
    if (inner && boxes.some((box) => overlap(box, inner))) clip = inner;
  }
  return boxes.flatMap((whole) => {
    const box = overlap(whole, clip);
    if (!box) return [];
    return SPOTS.flatMap(
      (down) => SPOTS.map((across) => [box.x + box.width * across, box.y + box.height * down])
    );
  });
}
function viewportSize() {
  return [innerWidth, innerHeight];
}
function viewportSpots() {
  return SPOTS.flatMap((y) => SPOTS.map((x) => [innerWidth * x, innerHeight * y]));
}

// src/editor-input.ts
var SMALLEST = 8;
function hasEditContext(element) {
  return Boolean(element.editContext);
}
function isRoomy(element) {
  const { width, height } = element.getBoundingClientRect();
  return Math.min(width, height) >= SMALLEST;
}
function isUnseen(input) {
  const { opacity, position, zIndex } = getComputedStyle(input);
  if (!hasEditContext(input) && position !== "absolute" && position !== "fixed") return false;
  const parent = flatParent(input);
  const clipped = parent && !isRoomy(parent) && getComputedStyle(parent).overflow !== "visible";
  const away = input.getBoundingClientRect().right + scrollX < -500;
  return !isRoomy(input) || clipped || away || opacity === "0" || Number(zIndex) < 0;
}
function editorOf(input) {
  const hasContext = hasEditContext(input);
  if (!(hasContext || input instanceof HTMLTextAreaElement) || !input.checkVisibility())
    return null;
  if (!isUnseen(input)) return hasContext ? input : null;
  const box = ancestry(flatParent(input)).find(isRoomy);
  return box && box !== document.body && box !== document.documentElement ? box : null;
}
function editorInputFor(element) {
  const inputs = [...element.ownerDocument.querySelectorAll("textarea, [role=textbox]")];
  const related = inputs.filter((input) => {
    const editor = editorOf(input);
    return editor && (editor.contains(element) || element.contains(editor));
  });
  const usable = related.filter((input) => input.getAttribute("aria-hidden") !== "true");
  return usable.length === 1 ? usable[0] ?? null : null;
}
function pasteInto(id, text) {
  const clipboardData = new DataTransfer();
  clipboardData.setData("text/plain", text);
  const options = { clipboardData, bubbles: true, cancelable: true, composed: true };
  return !elementOf(id).dispatchEvent(new ClipboardEvent("paste", options));
}
function compareDrawn(input, editor, wanted2) {
  if (input instanceof HTMLTextAreaElement && input.value === wanted2) {
    return { value: wanted2, same: true };
  }
  if (editor.textContent.trim() === "" && wanted2 !== "") {
    if (editor.matches("canvas, :has(canvas)")) return { value: null, same: true };
  }
  const bare = (text) => text.replace(/[\s\u200b-\u200d]/g, "");
  const drawn = bare(editor.textContent);
  if (wanted2.split("\n").every((line) => drawn.includes(bare(line)))) {
    return { value: wanted2, same: true };
  }
  return { value: null, same: drawn.includes(bare(wanted2.trim().split(/\s/).at(-1) ?? "")) };
}

// src/passwords.ts
var SHORTEST_COPY = 4;
var NEARBY = 3;
var TEXTUAL = /* @__PURE__ */ new Set(["text", "search", "tel", "number", "url", "email", "hidden"]);
var passwords = /* @__PURE__ */ new Map();
var names = /* @__PURE__ */ new Set();
var lastValue = /* @__PURE__ */ new WeakMap();
function isSecret(element) {
  if (!(element instanceof HTMLInputElement)) return false;
  const entry = entryOf(element);
  const { value } = element;
  const isNew = lastValue.get(element) !== value;
  const wasSecret = entry.secret;
  lastValue.set(element, value);
  entry.secret ||= element.type === "password" || /-password\b/.test(element.autocomplete) || isNew && TEXTUAL.has(element.type) && standsIn(element);
  if (entry.secret && (isNew || !wasSecret)) remember(element);
  return entry.secret;
}
function standsIn(field) {
  const { name, id, value } = field;
  if (names.has(name || id)) return true;
  if (value === "") return false;
  if (/disc|circle|square/.test(getComputedStyle(field).getPropertyValue("-webkit-text-security"))) {
    return true;
  }
  const around = value.length < SHORTEST_COPY || typing === field ? null : passwords.get(value);
  if (!around) return false;
  if (!/^\p{L}+$/u.test(value)) return true;
  return ancestry(field).slice(1, 1 + NEARBY).some((outer) => outer !== document.body && around.some((it) => it.deref() === outer));
}
function remember(field) {
  const { name, id, value } = field;
  if (name || id) names.add(name || id);
  if (value === "") return;
  const around = ancestry(field).slice(1, 1 + NEARBY);
  passwords.set(
    value,
    around.map((it) => new WeakRef(it))
  );
  if (typeof tabhandPassword !== "function") return;
  tabhandPassword(JSON.stringify({ id: entryOf(field).id, name, value }));
}
var typing = null;
function watchPasswords() {
  listen(window, "input", (event) => {
    const target = event.isTrusted ? focusedElement() : event.composedPath()[0];
    typing = event.isTrusted ? focusedElement() : null;
    if (target instanceof Element) isSecret(target);
    typing = null;
  });
  listen(window, "formdata", ({ target }) => {
    if (!(target instanceof HTMLFormElement)) return;
    const fields = Element.prototype.querySelectorAll.call(target, "input");
    for (const field of fields) isSecret(field);
  });
}

// src/controls.ts
var FIELDS = "input:not([type=hidden]), textarea, select, [contenteditable]:not([contenteditable=false])";
var TOGGLES = "input[type=checkbox i], input[type=radio i], [aria-checked], [aria-pressed]";
function isEditingHost(element) {
  return isEditable(element) && !isEditable(element.parentElement);
}
function isEditable(element) {
  return element instanceof HTMLElement && element.isContentEditable;
}
function shownValue(element) {
  if (element instanceof HTMLInputElement) {
    if (isSecret(element)) return element.value && "\u2022\u2022\u2022\u2022";
    if (element.type === "file") return [...element.files ?? []].map((f) => f.name).join(", ");
  }
  if (matchesSelector(element, "progress:indeterminate")) return null;
  if (matchesSelector(element, "input, textarea, select, option, output, progress, meter")) {
    return String(element.value);
  }
  return isEditable(element) ? element.innerText.trim() : null;
}
function controlFor(element, selector) {
  if (matchesSelector(element, selector)) return element;
  const labelled = element.closest("label")?.control;
  if (labelled?.matches(selector)) return labelled;
  const inside = (shadowOf(element) ?? element).querySelectorAll(selector);
  return inside.length === 1 ? inside[0] ?? null : null;
}
function fieldOf(element) {
  return isEditable(element) ? element : controlFor(element, FIELDS) ?? element;
}
function fieldId(id) {
  const element = elementOf(id);
  const field = fieldOf(element);
  if (isEditable(field) || hasEditContext(field)) return idOf(field);
  if (matchesSelector(field, FIELDS) && (field === element || field.checkVisibility())) {
    return idOf(field);
  }
  if (matchesSelector(element, "a[href], button, [tabindex]")) return idOf(field);
  const frame = controlFor(element, "iframe");
  const editorFrame = frame?.contentDocument?.body?.isContentEditable ? frame : null;
  const slider = controlFor(element, "[role=slider], [role=spinbutton]");
  return idOf(editorInputFor(element) ?? slider ?? editorFrame ?? field);
}
function editableBody() {
  return isEditable(document.body) ? idOf(document.body) : null;
}
function focusableId(id) {
  const element = elementOf(id);
  const takesFocus = (it) => matchesSelector(it, `${FIELDS}, a[href], button, summary, iframe, [tabindex]`);
  const inner = takesFocus(element) ? element : fieldOf(element);
  const control = ancestry(inner).find(
    (it) => matchesSelector(it, "a[href], button, summary, [role][tabindex]:not([tabindex='-1'])")
  );
  return idOf(takesFocus(inner) ? inner : control ?? element);
}
function toggleOf(element) {
  const role = "[role=checkbox], [role=radio], [role=switch]";
  return controlFor(element, `${TOGGLES}, ${role}`) ?? element.closest(`${TOGGLES}, ${role}`);
}
function toggleId(id) {
  const toggle = toggleOf(elementOf(id));
  return toggle && idOf(toggle);
}
function isChecked(toggle) {
  if (toggle instanceof HTMLInputElement) return toggle.checked;
  return (toggle.getAttribute("aria-checked") ?? toggle.getAttribute("aria-pressed")) === "true";
}
function isMixed(toggle) {
  if (toggle instanceof HTMLInputElement && toggle.indeterminate) return toggle.type === "checkbox";
  return matchesSelector(toggle, "[aria-checked=mixed], [aria-pressed=mixed]");
}
function isDisabled(element) {
  const control = element instanceof HTMLLabelElement ? element.control : null;
  return [...ancestry(element), ...control ? [control] : []].some(
    (at) => matchesSelector(at, ':disabled:not(fieldset), [aria-disabled="true"]')
  );
}
function isReadOnly(element) {
  return matchesSelector(element, 'input[readonly], textarea[readonly], [aria-readonly="true"]');
}
function inputType(element) {
  return element instanceof HTMLInputElement ? element.type : tagOf(element);
}

// src/hit-test.ts
var CONTROLS = "a[href], button, input, select, textarea, [role=button], [role=link]";
function reaches(hit, target) {
  const line = ancestry(hit);
  if (line.includes(target) || line.includes(editorOf(target) ?? target)) return true;
  const control = line.find((at) => matchesSelector(at, `${CONTROLS}, label`));
  if (control instanceof HTMLLabelElement && control.control === target) return true;
  if (target instanceof HTMLLabelElement && hit !== null && target.control === hit) return true;
  return control !== void 0 && !matchesSelector(target, CONTROLS) && ancestry(target).includes(control);
}
function isFieldDecoration(hit, field) {
  const line = ancestry(hit);
  const wrapper = ancestry(field).find((at) => line.includes(at));
  if (!wrapper || wrapper === document.body || wrapper === document.documentElement) return false;
  const own = line.slice(0, line.indexOf(wrapper));
  const close = ancestry(field).indexOf(wrapper) <= 3;
  const fields = ":is(input, textarea, select):not([type=hidden], [aria-hidden=true])";
  const onlyField = wrapper.querySelectorAll(fields).length <= 1;
  return close && onlyField && !own.some((at) => getComputedStyle(at).position === "fixed");
}
function coverOf(hit, target) {
  const around = ancestry(target);
  const own = ancestry(hit).filter((at) => !around.includes(at));
  return own.findLast((at) => /fixed|sticky|absolute/.test(getComputedStyle(at).position)) ?? own[0];
}
function idAt(x, y) {
  const inside = x >= 0 && y >= 0 && x < innerWidth && y < innerHeight;
  const hit = elementAt(x, y) ?? (inside ? document.documentElement : null);
  return hit && idOf(hit);
}
function isHovered() {
  return document.documentElement.matches(":hover");
}

// src/own-row.ts
var ITEMS = "li, [role=treeitem], [role^=menuitem]";
var NESTED = "ul, ol, [role=group], [role=menu], [role=treeitem], [role^=menuitem]";
function ownRow(item) {
  if (!matchesSelector(item, ITEMS)) return null;
  const texts = [];
  let nested;
  const stack = flatChildren(item).reverse();
  for (let node = stack.pop(); node; node = stack.pop()) {
    if (node instanceof Text && /[\p{L}\p{N}]/u.test(node.data)) texts.push(node);
    if (!(node instanceof Element)) continue;
    if (!matchesSelector(node, NESTED)) stack.push(...flatChildren(node).reverse());
    else if (!nested && isVisible(node)) nested = node;
  }
  const [whole, below] = [boxesOf(item)[0], nested && boxesOf(nested)[0]];
  if (!whole || !below) return null;
  const shown2 = texts.filter((text) => boxesOfText(text).length > 0);
  const boxes = shown2.slice(0, 3).flatMap(boxesOfText);
  if (below.top > whole.top) {
    boxes.push(new DOMRect(whole.x, whole.y, whole.width, below.top - whole.top));
  }
  const label = shown2[0] ? flatParent(shown2[0]) : null;
  const words = texts.map((text) => text.data).join("");
  return boxes.length > 0 ? { boxes, label: label === item ? null : label, words } : null;
}
function boxesOfText(text) {
  const range = document.createRange();
  range.selectNode(text);
  return [...range.getClientRects()].filter((box) => box.width > 1 && box.height > 1);
}

// src/aim.ts
var ALIGNMENTS = ["center", "end", "start"];
var IS_TOP = location.ancestorOrigins.length === 0;
async function aim(id, options) {
  const target = elementOf(id);
  const labels = options.keys ? [] : labelsFor(target);
  const surfaces = [editorOf(target) ?? target, ...labels].filter(
    options.keys ? isDrawn : isVisible
  );
  const [first] = surfaces;
  if (!first) return { problem: matchesSelector(target, "select option") ? "option" : "hidden" };
  if (options.enabled && isDisabled(target)) return { problem: "disabled" };
  if (ancestry(target).some((at) => matchesSelector(at, "[inert]"))) return { problem: "inert" };
  if (options.scroll !== null) {
    const block = ALIGNMENTS[options.scroll % ALIGNMENTS.length];
    const largest = surfaces.find((it) => boxesOf(it).some((box) => box.width > 2)) ?? first;
    const shown2 = imageOf(largest) ?? firstBoxed(ownRow(target)?.label ?? largest);
    shown2.scrollIntoView({ block, inline: "center", behavior: "instant" });
  }
  if (options.still && (options.scroll !== null || mayBeMoving(first))) {
    if (!await holdsStill(first)) return { problem: "moving" };
  }
  if (options.keys && !isVisible(first)) return { points: [] };
  const row = ownRow(target);
  const spots = surfaces.flatMap((surface) => spotsIn(surface, options.position, row?.boxes));
  const points = [];
  const fallbacks = [];
  let cover;
  for (const [x, y] of spots) {
    const hit = elementAt(x, y);
    if (!hit) continue;
    if (reaches(hit, target) || options.keys && isFieldDecoration(hit, target)) {
      const line = ancestry(hit);
      const surface = line.findIndex((at) => surfaces.includes(at));
      const inner = line.slice(0, Math.max(0, surface));
      const control = inner.find((at) => at !== target && matchesSelector(at, CONTROLS));
      if (control && options.enabled && isDisabled(control) && fills(control, target)) {
        return { problem: "disabled" };
      }
      (control && !holdsAllText(control, target, row?.words) ? fallbacks : points).push([x, y]);
      if (points.length > 0 && IS_TOP) break;
    } else {
      cover ??= coverOf(hit, target);
    }
  }
  if (points.length + fallbacks.length > 0) return { points: [...points, ...fallbacks] };
  if (cover) return { problem: "covered", by: idOf(cover) };
  if (options.keys && boxesOf(first).every((box) => box.width <= 2)) return { points: [] };
  const untouchable = spots.length > 0 && getComputedStyle(target).pointerEvents === "none";
  return { problem: untouchable ? "untouchable" : "outside" };
}
function holdsAllText(control, wrapper, text = wrapper.textContent) {
  const words = control.textContent.trim();
  const isItem = matchesSelector(
    wrapper,
    "li, [role=tab], [role^=menuitem], [role=option], [role=treeitem]"
  );
  return isItem && words !== "" && words === text.trim();
}
function fills(control, wrapper) {
  const [inner, outer] = [control, wrapper].map((it) => it.getBoundingClientRect());
  return inner.width * inner.height >= 0.8 * outer.width * outer.height;
}
function labelsFor(element) {
  return element instanceof HTMLInputElement ? [...element.labels ?? []] : [];
}

// src/annotate.ts
var COLOURS = ["#c2185b", "#1565c0", "#2e7d32", "#6a1b9a", "#bf360c", "#00695c"];
var LABEL_HEIGHT = 14;
function shownBoxes(ids) {
  return ids.map((id) => {
    const element = byId.get(id)?.element;
    const box = element?.isConnected ? unclippedBox(element) : null;
    return element && box && !isCovered(element, box) ? box.toJSON() : null;
  });
}
function unclippedBox(element) {
  const boxes = boxesOf(element);
  let box = (boxes.length > 1 ? element.getBoundingClientRect() : boxes[0]) ?? null;
  let position = "static";
  for (const at of ancestry(element)) {
    if (!box || position === "fixed" || at === document.body) break;
    const computed = getComputedStyle(at);
    if (position === "absolute" && computed.position === "static") continue;
    position = computed.position;
    if (computed.overflow !== "visible" && !FLOWING.has(computed.display)) {
      box = overlap(box, at.getBoundingClientRect());
    }
  }
  return box;
}
function isCovered(element, whole) {
  const box = overlap(whole, new DOMRect(0, 0, innerWidth, innerHeight));
  if (!box || getComputedStyle(element).pointerEvents === "none") return false;
  return spotsIn(element, null).every(([x, y]) => {
    const hit = elementAt(x, y);
    return !hit || !(reaches(hit, element) || isFieldDecoration(hit, element));
  });
}
async function drawRefs(base64, format, width, marks2) {
  const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
  const picture = await createImageBitmap(new Blob([bytes]));
  const canvas = new OffscreenCanvas(picture.width, picture.height);
  const context = canvas.getContext("2d");
  const scale = picture.width / width;
  context.drawImage(picture, 0, 0);
  picture.close();
  context.scale(scale, scale);
  context.font = "bold 11px sans-serif";
  const colourAt = (index) => COLOURS[index % COLOURS.length] ?? "";
  marks2.forEach((mark2, index) => {
    context.strokeStyle = colourAt(index);
    context.strokeRect(Math.round(mark2.x) + 0.5, Math.round(mark2.y) + 0.5, mark2.width, mark2.height);
  });
  const area = new DOMRect(0, 0, width, canvas.height / scale);
  const taken = marks2.map((mark2) => DOMRect.fromRect(mark2)).filter((box) => box.height < 60);
  marks2.forEach((mark2, index) => {
    const label = placeLabel(
      DOMRect.fromRect(mark2),
      context.measureText(mark2.ref).width + 4,
      area,
      taken
    );
    taken.push(label);
    context.fillStyle = colourAt(index);
    context.fillRect(label.x, label.y, label.width, label.height);
    context.fillStyle = "white";
    context.fillText(mark2.ref, label.x + 2, label.bottom - 3);
  });
  const drawn = new Uint8Array(await (await canvas.convertToBlob(format)).arrayBuffer());
  let binary = "";
  for (let at = 0; at < drawn.length; at += 8192) {
    binary += String.fromCharCode(...drawn.subarray(at, at + 8192));
  }
  return btoa(binary);
}
function placeLabel(box, width, area, taken) {
  const { left, right, top, bottom } = box;
  const places = [
    [left, top - LABEL_HEIGHT],
    [right, top],
    [left - width, top],
    [left, bottom],
    [right - width, top]
  ].map(([x = 0, y = 0]) => {
    const within = (at, most) => Math.round(Math.max(0, Math.min(at, most)));
    const corner = [within(x, area.width - width), within(y, area.height - LABEL_HEIGHT)];
    const place = new DOMRect(corner[0], corner[1], width, LABEL_HEIGHT);
    const hidden = taken.flatMap((other) => overlap(place, other) ?? []);
    return { place, cost: hidden.reduce((sum, part) => sum + part.width * part.height, 0) };
  });
  return places.reduce((best, next) => next.cost < best.cost ? next : best).place;
}

// src/arrival.ts
var EVENTS = {
  pointer: ["pointerover", "pointermove", "mousemove", "pointerdown", "wheel"],
  press: ["pointerdown", "mousedown"],
  keys: ["keydown", "beforeinput", "input"]
};
var FRAMES = "iframe, frame, embed, object, fencedframe";
var OPEN_PICKER = ":is(select:open, input:open)";
var LISTENER_LIFE = 6e4;
var expected = null;
var isPreempted = false;
function expectInput(kind, id, exact) {
  expectOn(kind, id === null ? null : elementOf(id), exact);
}
function expectOn(kind, element, exact) {
  expected?.stop.abort();
  const focused = focusedElement();
  const own = {
    kind,
    aimedAt: element,
    target: exact ? element : null,
    stop: new AbortController(),
    counted: countOf(kind),
    unseen: document.contentType === "application/pdf" || focused !== null && matchesSelector(focused, OPEN_PICKER) || element !== null && matchesSelector(element, FRAMES) || element !== null && exact && kind !== "keys" && holdsFrame(element),
    arrived: false,
    other: null
  };
  const hear = (event) => {
    const [first] = event.composedPath();
    if (!event.isTrusted || own.arrived) return;
    const heard = first instanceof Element ? first : null;
    own.arrived = own.target === null || isFor(own.target, heard, event);
    own.other ??= heard;
  };
  const signal = AbortSignal.any([own.stop.signal, AbortSignal.timeout(LISTENER_LIFE)]);
  for (const type of EVENTS[kind]) {
    addEventListener(type, hear, { capture: true, passive: true, signal });
  }
  expected = own;
}
function isFor(target, heard, event) {
  if (reaches(heard, target)) return true;
  if (event instanceof MouseEvent) return reaches(elementAt(event.clientX, event.clientY), target);
  const focused = focusedElement();
  return reaches(focused, target) || focused instanceof HTMLElement && focused.isContentEditable && ancestry(target).includes(focused);
}
function holdsFrame(element) {
  return Element.prototype.querySelector.call(element, FRAMES) !== null || shadowRoots.some((root) => root.querySelector(FRAMES) && ancestry(root.host).includes(element));
}
function countOf(kind) {
  return EVENTS[kind].reduce((sum, type) => sum + (performance.eventCounts.get(type) ?? 0), 0);
}
function inputArrival() {
  if (!expected) return { outcome: "arrived" };
  const { kind, aimedAt, target, other, counted, unseen, stop } = expected;
  const onlyCounted = !expected.arrived && !other && countOf(kind) > counted;
  isPreempted ||= onlyCounted;
  const under = isPreempted ? aimedAt : target;
  const hovered = kind === "pointer" && under !== null && matchesSelector(under, ":hover");
  const replaced = other !== null && !target?.isConnected;
  if (expected.arrived || onlyCounted || hovered || replaced || unseen && !other) {
    stop.abort();
    return { outcome: "arrived" };
  }
  return other ? { outcome: "elsewhere", id: idOf(other) } : { outcome: "nowhere" };
}

// src/auto-advance.ts
var WHEN_FULL = 400;
var WHEN_UNSURE = 150;
var PART_WIDTH = 100;
var PART_LENGTH = 4;
var stayed = null;
function roomIn(field) {
  if (!(field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement)) return null;
  const selected = (field.selectionEnd ?? 0) - (field.selectionStart ?? 0);
  return field.maxLength < 0 ? null : Math.max(0, field.maxLength - field.value.length + selected);
}
function isPartOfCode(field) {
  if (!(field instanceof HTMLInputElement) || field.value.length > PART_LENGTH) return false;
  const { width, top } = field.getBoundingClientRect();
  const isBeside = (other) => other !== field && other.getBoundingClientRect().top === top;
  return width <= PART_WIDTH && ancestry(field).slice(1, 4).some((around) => [...around.querySelectorAll("input")].slice(0, 20).some(isBeside));
}
async function awaitAdvance(id) {
  const field = elementOf(id);
  if (SCRIPTLESS || !(field instanceof HTMLInputElement)) return;
  if (stayed?.[0] === field && stayed[1] === field.value) return;
  const patience = roomIn(field) === 0 ? WHEN_FULL : isPartOfCode(field) ? WHEN_UNSURE : 0;
  if (patience === 0) return;
  const limit = performance.now() + patience;
  for (let frames = 0; frames < 3 || performance.now() < limit; frames++) {
    if (focusedElement() !== field) return;
    await nextFrame();
  }
  stayed = [field, field.value];
}

// src/record.ts
var KEY = /^(?:data|row)-(?:(?:row|item|record|node)-?)?(?:id|key)$/;
var INDEX = /^aria-(?:rowindex|posinset)$|^(?:data|row)-(?:\w+-)?index$/;
var POSITION = /(?:^|;)\s*(?:top|left|height|translate|(?:padding|margin)-top):[^;]*|(?:translate|matrix)\w*\([^)]*/g;
function addRecordFacts(element, names2, facts) {
  let [key, place] = ["", ""];
  for (const name of names2) {
    if (name === "style") place += attributeOf(element, name)?.match(POSITION)?.join("") ?? "";
    else if (!name.includes("-")) continue;
    else if (KEY.test(name)) key += `${attributeOf(element, name)};`;
    else if (INDEX.test(name)) place += `${attributeOf(element, name)};`;
  }
  if (key) facts.push([":key", key]);
  if (place) facts.push([":place", place]);
}
function isAsRead(id) {
  elementOf(id);
  flushMutations();
  return !(changed.everything || changed.wording || SCRIPTLESS);
}

// src/facts.ts
var CHECKED = 1;
var MIXED = 2;
var DISABLED = 4;
var SELECTED = 8;
var INVALID = 16;
var EDITABLE = 32;
var SECRET = 64;
var EXPANDED = 128;
var COLLAPSED = 256;
var LOOKS_SELECTED = 512;
var LOOKS_DISABLED = 1024;
var CUSTOM = 1 << 16;
var UNREAD = setOf(
  "head script style template noscript link meta base source track defs datalist"
);
var CHILDLESS = setOf("textarea iframe frame video audio progress meter input");
var LIVE = setOf("input select textarea option button label slot progress meter");
var ATTRIBUTES = setOf(
  "role alt title placeholder type href tabindex draggable readonly required multiple size label scope open inert list controls aria-label aria-hidden aria-checked aria-pressed aria-expanded aria-selected aria-disabled aria-invalid aria-required aria-readonly aria-level aria-current aria-valuenow aria-valuetext aria-placeholder aria-modal aria-sort aria-busy aria-haspopup aria-multiselectable colspan rowspan aria-colspan aria-rowspan aria-rowcount aria-rowindex aria-setsize"
);
var CLUES = setOf("class id name src data-testid data-icon xlink:href");
var WRITING = /[^\s\p{Co}]/u;
var STATE_CLASS = /(?:^|[\s_-])(?:selected|active|checked|current|disabled)(?=\s|$)/;
var FALSE_STATE = /(?:^|[_-])(?:not?|non|un|in|text|bg|border|fill|stroke|enter|leave|exit)-|:/;
function describe(entry) {
  const { element, tag } = entry;
  const content = [];
  let hasText = false;
  entry.children = [];
  entry.content = content;
  for (const node of CHILDLESS.has(tag) ? [] : flatChildren(element, entry)) {
    const kind = nodeTypeOf(node);
    if (kind === TEXT_NODE || kind === CDATA_SECTION_NODE) {
      const { data } = node;
      content.push(data);
      hasText ||= WRITING.test(data);
    } else if (kind === ELEMENT_NODE) {
      const child = entryOf(node);
      if (UNREAD.has(child.tag)) continue;
      entry.children.push(child);
      content.push(child.id);
    }
  }
  let rare;
  const attributes = [];
  let state = tag.includes("-") && matchesSelector(element, ":defined") ? CUSTOM : 0;
  entry.live = LIVE.has(tag);
  const names2 = getAttributeNames.call(element);
  addRecordFacts(element, names2, attributes);
  for (const name of names2) {
    if (name === "class") state |= stateByClass(attributeOf(element, name) ?? "");
    if (ATTRIBUTES.has(name) || !hasText && CLUES.has(name)) {
      const value = attributeOf(element, name) ?? "";
      const address = name === "src" || name === "href";
      attributes.push([name, address && value.startsWith("data:") ? "data:" : value]);
    } else if (name === "aria-labelledby") {
      rare = { ...rare, l: labelsOf(element).map((label) => entryOf(label).id) };
      entry.live = true;
    } else if (name === "aria-owns") {
      rare = { ...rare, w: listedBy(element, name).map((owned) => entryOf(owned).id) };
      entry.live = true;
    } else if (name === "aria-activedescendant") {
      const active = element.ariaActiveDescendantElement ?? listedBy(element, name)[0];
      rare = { ...rare, d: active && entryOf(active).id };
      entry.live = true;
    } else if (name === "contenteditable" && isEditingHost(element)) {
      state |= EDITABLE;
    } else if (!hasText && (name === "style" || name === "fill")) {
      rare = { ...rare, o: colourOf(element) };
    }
  }
  const { id: i, style: s } = entry;
  if (!(rare || state || entry.live || entry.before || entry.after || entry.marker)) {
    return JSON.stringify(
      attributes.length > 0 ? [i, tag, s, content, attributes] : [i, tag, s, content]
    );
  }
  const facts = { i, t: tag, s, c: content, a: attributes, ...rare };
  if (entry.before) facts.b = entry.before;
  if (entry.after) facts.f = entry.after;
  if (entry.marker) facts.v = entry.marker;
  if (entry.live) state |= describeControl(element, facts);
  if (state) facts.p = state;
  return JSON.stringify(facts);
}
function stateByClass(classes) {
  let state = 0;
  for (const name of STATE_CLASS.test(classes) ? classes.split(/\s+/) : []) {
    if (!STATE_CLASS.test(name) || FALSE_STATE.test(name)) continue;
    state |= name.endsWith("disabled") ? LOOKS_DISABLED : LOOKS_SELECTED;
  }
  return state;
}
function colourOf(element) {
  const colour = element instanceof SVGElement ? element.style.fill || attributeOf(element, "fill") : element.style?.backgroundColor;
  const plain = /^(?!none|transparent|current|in(?:herit|itial)|unset|var\(|url\()./i;
  return colour && plain.test(colour) ? colour : void 0;
}
function labelsOf(element) {
  return element.ariaLabelledByElements ?? listedBy(element, "aria-labelledby");
}
function listedBy(element, attribute) {
  const root = element.getRootNode();
  const ids = attributeOf(element, attribute)?.split(/\s+/) ?? [];
  return ids.flatMap((id) => root.getElementById(id) ?? []);
}
function describeControl(element, facts) {
  let state = matchesSelector(element, ":disabled") ? DISABLED : 0;
  if (matchesSelector(element, ":user-invalid")) state |= INVALID;
  if (isSecret(element)) state |= SECRET;
  if (element instanceof HTMLLabelElement) {
    if (element.control) facts.k = entryOf(element.control).id;
  } else if (element instanceof HTMLOptionElement) {
    if (element.selected) state |= SELECTED;
  } else if (element instanceof HTMLButtonElement) {
    const popover = element.popoverTargetElement;
    if (popover) state |= popover.matches(":popover-open") ? EXPANDED : COLLAPSED;
  } else if (element instanceof HTMLSelectElement) {
    facts.v = [...element.selectedOptions].map((option) => option.label).join(", ");
  } else if (element instanceof HTMLInputElement && /^(checkbox|radio)$/.test(element.type)) {
    if (element.indeterminate && element.type === "checkbox") state |= MIXED;
    else if (element.checked) state |= CHECKED;
  } else {
    facts.v = shownValue(element) ?? void 0;
  }
  return state;
}

// src/modal.ts
var SAMPLES = 40;
var POPUPS = "dialog, [role$=dialog], [role=menu], [role=listbox]";
var CORNERS = [0.02, 0.98].flatMap((x) => [0.02, 0.98].map((y) => [x, y]));
function isModal(entry) {
  if (entry.tag === "dialog" && entry.element.matches(":modal")) return true;
  return (entry.style & BLOCK) !== 0 && attributeOf(entry.element, "aria-modal") === "true";
}
function blockedByModal(modals) {
  const top = modals.findLast((modal) => isReachable(modal)) ?? modals.findLast((modal) => modal.matches(":modal"));
  if (!top) return [];
  const line = ancestry(top);
  const others = line.slice(1).flatMap((ancestor) => entryOf(ancestor).children).filter((other) => other.style !== HIDDEN && !line.includes(other.element)).map((other) => other.element);
  if (top.matches(":modal")) return others;
  return backdrops().length > 0 ? others.filter((other) => !isReachable(other)) : [];
}
function shutOffWithPage(marked2, modals) {
  if (marked2.length === 0) return [];
  const lines = modals.map(ancestry);
  const covers = backdrops();
  const untouchable = document.body && getComputedStyle(document.body).pointerEvents === "none";
  if (lines.length + covers.length === 0 && !untouchable) return [];
  return marked2.filter((element) => {
    const own = ancestry(element);
    if (own.some((at) => matchesSelector(at, POPUPS) && isReachable(at))) return false;
    const beside = (line) => !line.includes(element) && line.includes(own[1] ?? element);
    if (lines.some(beside)) return true;
    const covered = covers.some((cover) => !own.includes(cover));
    return (covered || untouchable) && !isReachable(element);
  });
}
function backdrops() {
  const found = [];
  for (const [x, y] of CORNERS) {
    const overlay = ancestry(elementAt(x * innerWidth, y * innerHeight)).find(isOverlay);
    if (!overlay) return [];
    found.push(overlay);
  }
  return found;
}
function isOverlay(element) {
  const box = element.getBoundingClientRect();
  const spans = box.width > innerWidth * 0.95 && box.height > innerHeight * 0.95;
  return spans && /fixed|absolute/.test(getComputedStyle(element).position);
}
function isReachable(root) {
  const queue = [entryOf(root)];
  for (const entry of queue) {
    if (queue.length < SAMPLES) queue.push(...entry.children.slice(0, SAMPLES));
    const box = entry.element.getBoundingClientRect();
    if (box.width === 0 || box.height === 0) continue;
    const hit = elementAt(box.x + box.width / 2, box.y + box.height / 2);
    if (ancestry(hit).includes(root)) return true;
  }
  return false;
}

// src/order.ts
function orderSeen(entry) {
  const { children, content, layout } = entry;
  if (children.length === 0 || content.length < 2) return null;
  const table = layout === "table";
  if (!table && !(entry.ruled & ORDERING) && !children.some(mayMove)) return null;
  const drawn = children.filter((child) => child.style !== HIDDEN);
  let order = content.map((_, index) => index);
  const rows = byRowIndex(drawn);
  if (!rows && /flex|grid/.test(layout)) order = byOrderProperty(entry, order);
  const sorted = rows ?? byPosition(table ? drawn.filter(isTablePart) : placedAmong(entry, drawn));
  if (sorted.length > 1) {
    const indices = new Map(content.map((part, index) => [part, index]));
    const queue = sorted.map((child) => indices.get(child.id) ?? 0).reverse();
    const moving = new Set(queue);
    order = order.map((index) => moving.has(index) ? queue.pop() ?? index : index);
  }
  return order.some((index, place) => index !== place) ? order : null;
}
function mayMove(child) {
  return (child.ruled & (ORDERING | PLACING)) !== 0;
}
function isTablePart(child) {
  return child.layout.endsWith("-group") && child.tag !== "colgroup";
}
function byRowIndex(children) {
  const rows = children.flatMap((row) => {
    const index = row.ruled & ORDERING && Number(attributeOf(row.element, "aria-rowindex"));
    return index > 0 ? { row, index } : [];
  });
  if (rows.every(({ index }) => index === rows[0]?.index)) return null;
  return rows.sort((a, b) => a.index - b.index).map(({ row }) => row);
}
function byOrderProperty({ children, content, computed, layout }, order) {
  const ranks = /* @__PURE__ */ new Map();
  for (const child of children) {
    if (child.ruled & ORDERING) ranks.set(child.id, Number(child.computed?.order));
  }
  const rank = (index) => ranks.get(content[index]) || 0;
  order.sort((a, b) => rank(a) - rank(b));
  const reversed = layout.includes("flex") && computed?.flexDirection.endsWith("reverse");
  return reversed ? order.reverse() : order;
}
function placedAmong({ layout, computed }, children) {
  if (children.length < 2) return [];
  const [flowing, positioned] = [[], []];
  let shifted = layout.includes("flex") && computed?.flexWrap === "wrap-reverse";
  for (const child of children) {
    const { computed: computed2, ruled, style } = child;
    if (!computed2 || !(style & (BLOCK | BOX))) continue;
    const position = ruled & PLACING ? computed2.position : "static";
    if (position === "absolute") positioned.push(child);
    if (/absolute|fixed|sticky/.test(position)) continue;
    flowing.push(child);
    if (ruled & PLACING) shifted ||= computed2.transform !== "none" || computed2.translate !== "none";
    if (ruled & ORDERING && layout.includes("grid")) {
      shifted ||= !/^(?:auto|span)/.test(computed2.gridRowStart);
      shifted ||= !/^(?:auto|span)/.test(computed2.gridColumnStart);
    }
  }
  if (shifted && flowing.length > positioned.length && computed?.columns.startsWith("auto")) {
    return flowing;
  }
  return positioned;
}
function byPosition(children) {
  if (children.length < 2) return [];
  const boxes = children.map((child) => ({ child, box: child.element.getBoundingClientRect(), line: 0 })).filter(({ box }) => box.width > 0 && box.height > 0).sort((a, b) => Math.round(a.box.top) - Math.round(b.box.top));
  let [first, line] = [boxes[0]?.box, 0];
  for (const item of boxes) {
    const { top, height } = item.box;
    if (first && first.bottom - top < Math.min(first.height, height) / 2) {
      [first, line] = [item.box, line + 1];
    }
    item.line = line;
  }
  const rightToLeft = children[0]?.computed?.direction === "rtl";
  const start = (box) => Math.round(rightToLeft ? -box.right : box.left);
  boxes.sort((a, b) => a.line - b.line || start(a.box) - start(b.box));
  return boxes.map(({ child }) => child);
}

// src/hover-rules.ts
var HOVER_PARTS = /\\.|"(?:[^"\\]|\\.)*"|:not\(:hover[^()]*\)|:hover\b/gs;
var HoverRules = class {
  byRoot = /* @__PURE__ */ new Map();
  /** Whether hovering has that effect on the element; undefined if some rules can't be read. */
  gives(effect, element) {
    const root = element.getRootNode();
    const rules = this.byRoot.get(root) ?? readRules(root);
    this.byRoot.set(root, rules);
    if (rules[effect].some((selector) => matchesSelector(element, `:is(${selector})`))) return true;
    return rules.whole ? false : void 0;
  }
};
function readRules(root) {
  const rules = { shows: [], scrolls: [], whole: true };
  try {
    eachRule(root, Infinity, (rule, setting) => {
      if (!setting.nesting?.some(({ selectorText }) => selectorText.includes(":hover"))) return;
      const { opacity, overflowY } = rule.style;
      if (!opacity && !overflowY) return;
      const selector = selectorsOf(setting).filter((it) => it.includes(":hover")).join();
      const whenever = selector.replace(HOVER_PARTS, (part) => part[0] === ":" ? ":is(*)" : part);
      const negated = selector.includes(":not(:hover");
      if (opacity && opacity === "0" === negated) rules.shows.push(whenever);
      if (overflowY && /hidden|clip/.test(overflowY) === negated) rules.scrolls.push(whenever);
    });
  } catch {
    rules.whole = false;
  }
  return rules;
}

// src/meant-unseen.ts
var BUTTONS = "[type=button i], [type=submit i], [type=reset i], [type=image i]";
var FIELDS2 = `input:not([type=hidden i], ${BUTTONS}), textarea, select, [role=textbox]`;
var TYPED_IN = /^(?:text|textarea|search|email|url|tel|password|number)$/;
var USABLE = `${CONTROLS}, summary, [tabindex], [onclick], [role^=menuitem], [role=checkbox]`;
var THROWN = 999;
function isSpeck({ width, height }, side = 2) {
  return width <= side && height <= side;
}
function isCoveredField(element, box, computed) {
  if (matchesSelector(element, FIELDS2)) {
    const { type, labels } = element;
    const slim = Math.min(box.width, box.height) <= 4;
    const laidOver = computed.position !== "static" || attributeOf(element, "role") !== null;
    return !TYPED_IN.test(type) || slim || laidOver || Boolean(labels?.length);
  }
  const only = element.childElementCount === 1 ? element.firstElementChild : null;
  if (!only || !matchesSelector(only, FIELDS2) || element.textContent !== only.textContent) {
    return false;
  }
  return isSpeck(box, 4) || matchesSelector(only, "[type=checkbox], [type=radio], [type=file]");
}
function isForScreenReaders(element, box, computed) {
  if (isSpeck(box) && box.width > 0 && box.height > 0) return true;
  if (computed.position === "static") return false;
  if (matchesSelector(element, 'a[href^="#"]') && computed.opacity !== "0") return true;
  const scaled = computed.transform !== "none" || computed.scale !== "none";
  const shrunk = isSpeck(box) && computed.position === "absolute" && !scaled;
  const putAway = shrunk || isClippedAway(computed) || isThrown(element, box);
  return putAway && element.querySelectorAll(CONTROLS).length <= 1;
}
function isClippedAway(computed) {
  const { clip } = computed;
  if (clip === "auto" || !/absolute|fixed/.test(computed.position)) return false;
  const [top, right, bottom, left] = clip.slice(5).split(",").map(Number.parseFloat);
  return Number(right) - Number(left) <= 1 || Number(bottom) - Number(top) <= 1;
}
function isThrown(element, box) {
  const declared = element.computedStyleMap();
  return ["left", "right", "top", "margin-left"].some((side) => {
    const offset = declared.get(side);
    if (!(offset instanceof CSSUnitValue) || offset.unit !== "px") return false;
    const sizes = [innerWidth, innerHeight, box.width, box.height];
    return -offset.value >= THROWN && sizes.every((size) => Math.abs(size + offset.value) > 1);
  });
}
function holdsControl({ element, computed }) {
  return matchesSelector(element, USABLE) || element.querySelector(USABLE) !== null || computed?.cursor === "pointer" || element.textContent.trim() === "";
}
function comesAndGoes(element) {
  return element.getAnimations().some(({ effect, timeline, playState }) => {
    const endless = effect?.getComputedTiming().endTime === Infinity && playState === "running";
    return endless || timeline !== null && !(timeline instanceof DocumentTimeline);
  });
}

// src/reach.ts
var EVERYWHERE = {
  left: -Infinity,
  top: -Infinity,
  right: Infinity,
  bottom: Infinity
};
var NOWHERE = { left: 0, top: 0, right: 0, bottom: 0 };
var SLIVER = 0.5;
var EDGE = 10;
var SIDES = { x: ["left", "right"], y: ["top", "bottom"] };
function viewportArea() {
  return { left: 0, top: 0, right: innerWidth, bottom: innerHeight };
}
function pageArea() {
  const area = viewportArea();
  for (const axis of ["x", "y"]) {
    if (scrollsOn(pageBox(), axis)) widen(area, area, pageBox(), axis, 1);
  }
  if (area.right === Infinity && getComputedStyle(document.body ?? pageBox()).direction === "rtl")
    area.left = -Infinity;
  return area;
}
function areaInside(element, box, outer, computed, byScript) {
  const area = { ...outer };
  for (const axis of ["x", "y"]) {
    const overflow = axis === "x" ? computed.overflowX : computed.overflowY;
    if (overflow === "visible") continue;
    const [start, end] = SIDES[axis];
    area[start] = Math.max(outer[start], box[start]);
    area[end] = Math.min(outer[end], box[end]);
    const room = axis === "x" ? element.clientWidth : element.clientHeight;
    if (room === 0 || area[end] - area[start] < SLIVER) return NOWHERE;
    if (!spills(element, axis)) continue;
    if (/auto|scroll/.test(overflow)) {
      widen(area, box, element, axis, (box[end] - box[start]) / room);
    } else if (byScript()) {
      return EVERYWHERE;
    }
  }
  return area;
}
function widen(area, box, scroller, axis, scale) {
  const [start, end] = SIDES[axis];
  area[start] = box[start] - roomToScroll(scroller, axis, -1) * Math.max(1, scale);
  area[end] = Infinity;
}
function spills(element, axis) {
  return axis === "x" ? element.scrollWidth > element.clientWidth + 1 : element.scrollHeight > element.clientHeight + 1;
}
function touches(box, area) {
  const across = Math.min(box.right, area.right) - Math.max(box.left, area.left);
  const down = Math.min(box.bottom, area.bottom) - Math.max(box.top, area.top);
  return across >= Math.min(EDGE, (box.right - box.left) / 10) && down >= SLIVER;
}
function holds(area, box) {
  const across = box.left > area.left - 1 && box.right < area.right + 1;
  return across && box.top > area.top - 1 && box.bottom < area.bottom + 1;
}
function containsPositioned(computed, fixed) {
  if (!fixed && computed.position !== "static") return true;
  const { transform, translate, scale, rotate, perspective, filter, backdropFilter } = computed;
  return [transform, translate, scale, rotate, perspective, filter, backdropFilter].some(
    (value) => value !== "none"
  ) || /transform|filter|perspective/.test(computed.willChange) || /paint|layout|strict|content/.test(computed.contain);
}
function masksAll(path, { width, height }) {
  const [, shape, inside = ""] = /^(inset|circle|ellipse|polygon)\((.*)\)/.exec(path) ?? [];
  const pixels = (length = "", whole = 0) => Number.parseFloat(length) * (length.endsWith("%") ? whole / 100 : 1);
  if (shape === "polygon") {
    const points = inside.split(", ").map((point) => point.split(" "));
    return [width, height].some((whole, axis) => {
      const places = points.map((point) => pixels(point[axis], whole));
      return Math.max(...places) - Math.min(...places) < SLIVER;
    });
  }
  if (shape !== "inset") return shape !== void 0 && Number.parseFloat(inside) === 0;
  const sides = inside.replace(/ round.*/, "").split(" ");
  const [top, right = top, bottom = top, left = right] = sides;
  return pixels(top, height) + pixels(bottom, height) > height - SLIVER || pixels(left, width) + pixels(right, width) > width - SLIVER;
}

// src/sight.ts
var HOVER = 2;
var WHEEL = 128;
var CELLS = "td, th, [role$=cell], [role$=header]";
var PAGE_LIKE = 0.8;
var Survey = class {
  constructor(listeners2) {
    this.listeners = listeners2;
  }
  listeners;
  /** The elements whose listeners mattered. The core knows those, and tells the next survey. */
  asked = /* @__PURE__ */ new Set();
  hover = new HoverRules();
  page = pageArea();
  place(entry, { style, ruled }, parent) {
    const flow = parent?.flow ?? { ...this.page, top: -Infinity, bottom: Infinity };
    const place = {
      entry,
      parent,
      flow,
      placed: flow,
      faded: parent?.faded ?? false,
      away: parent?.away ?? false,
      kept: parent?.kept ?? false,
      marked: false,
      unspoken: parent?.unspoken ?? false,
      loose: parent?.loose ?? (flow.right < Infinity && spills(entry.element, "x"))
    };
    const { element, computed } = entry;
    if (!parent || !computed || place.kept || entry.tag === "body" && !parent.parent) {
      return place;
    }
    if (ruled & FADING) {
      const unspoken = attributeOf(element, "aria-hidden")?.toLowerCase() === "true";
      place.marked = unspoken || attributeOf(element, "inert") !== null;
      place.unspoken ||= unspoken;
    }
    const moves = parent.loose || ruled & PLACING;
    const measured = style & (BLOCK | BOX) && (moves || style & CLIPS && !hidesNothing(entry));
    if (measured) this.measure(place, parent, computed, (style & CLIPS) !== 0);
    if (ruled & FADING && !place.faded) place.faded = this.fades(place, computed);
    if (isUnseen2(place) && !isUnseen2(parent) && !place.unspoken) {
      const box = element.getBoundingClientRect();
      if (isCoveredField(element, box, computed) || isForScreenReaders(element, box, computed)) {
        Object.assign(place, { kept: true, faded: false, away: false });
      }
    }
    return place;
  }
  measure(place, parent, computed, clips2) {
    const { element, children } = place.entry;
    const { position } = computed;
    const fixed = position === "fixed";
    let area = fixed || position === "absolute" ? this.areaOfPositioned(place, fixed) : parent.flow;
    const box = element.getBoundingClientRect();
    const within = holds(area, box);
    if (box.width > 0 && box.height > 0) {
      place.away = !within && !touches(box, area);
    } else if (element instanceof HTMLElement && element.offsetWidth && element.offsetHeight) {
      place.faded = true;
    }
    const cramped = children.length > 0 && (parent.loose || fixed || !within);
    const wide = cramped && (spills(element, "x") || spills(element, "y"));
    const strays = place.away || children.length > 0 && (!within || wide);
    const stays = () => comesAndGoes(element) || place.away && matchesSelector(element, CELLS);
    if (strays && !parent.away && stays()) [place.away, area] = [false, EVERYWHERE];
    if (clips2) {
      area = areaInside(element, box, area, computed, () => this.scrollsByScript(place));
      const isRule = place.entry.content.length === 0 && box.width > 0 && box.height > 0;
      if (area === NOWHERE && !isRule || isSpeck(box)) [place.away, area] = [true, NOWHERE];
    }
    place.flow = place.placed = area;
    if ((clips2 || fixed) && !place.away && box.height >= innerHeight * PAGE_LIKE) {
      place.flow = { ...area, top: -Infinity, bottom: Infinity };
    }
    const overflows = (wide || clips2 && children.length > 0) && (place.flow.right < Infinity && spills(element, "x") || place.flow.bottom < Infinity && spills(element, "y"));
    place.loose = area !== NOWHERE && (overflows || !(within || place.away));
  }
  /** A positioned element escapes the clipping of the boxes up to its containing block. */
  areaOfPositioned(place, fixed) {
    if (matchesSelector(place.entry.element, ":modal, :popover-open")) {
      place.faded = false;
    } else {
      for (let at = place.parent; at; at = at.parent) {
        const { computed } = at.entry;
        if (computed && containsPositioned(computed, fixed)) return at.placed;
      }
    }
    return fixed ? viewportArea() : this.page;
  }
  fades(place, computed) {
    const { entry } = place;
    const { element } = entry;
    if (Number(computed.opacity) > 0.01 && !computed.filter.includes("opacity(0)")) {
      const path = computed.clipPath;
      const masked = path !== "none" && masksAll(path, element.getBoundingClientRect());
      return masked || isClippedAway(computed);
    }
    if (element instanceof SVGGeometryElement || comesAndGoes(element)) return false;
    if (place.away || !holdsControl(entry)) return true;
    const touchable = computed.pointerEvents !== "none";
    const byRule = this.hover.gives("shows", element) ?? (touchable && !coversPage(element));
    return !(byRule || touchable && this.listensNear(place, HOVER));
  }
  scrollsByScript(place) {
    const { element, children } = place.entry;
    if (children.length === 0) return false;
    const editor = element instanceof HTMLElement && element.isContentEditable;
    return editor || this.listensNear(place, WHEEL) || this.hover.gives("scrolls", element) === true;
  }
  /** Whether the element or a close ancestor has a listener of that kind. */
  listensNear(place, kind) {
    let at = place;
    for (let steps = 0; steps < 4 && at && at.entry.tag !== "body"; steps++, at = at.parent) {
      this.asked.add(at.entry.id);
      if ((this.listeners.get(at.entry.id) ?? 0) & kind) return true;
    }
    return false;
  }
};
function isUnseen2(place) {
  return place.faded || place.away;
}
function hidesNothing({ element, children, style }) {
  if (children.length > 0 && !(style & SCROLLS_BOTH_WAYS)) return false;
  const inside = [...children];
  for (const entry of inside) {
    if (entry.style === HIDDEN) continue;
    if (entry.ruled & PLACING || entry.style & CLIPS) return false;
    for (const child of entry.children) inside.push(child);
  }
  return element.clientHeight > 2 && element.clientWidth > 2;
}
function coversPage(element) {
  return element.getBoundingClientRect().height >= innerHeight * PAGE_LIKE;
}

// src/unspoken.ts
var ENOUGH = 200;
var SMALLEST_PICTURE = 48;
var ICON_FONT = /icon|symbol|glyph|awesome/i;
function isContent({ entry, parent }, unseen, forReaders) {
  const { letters, usable, writers } = gather(entry, unseen);
  if (usable) return true;
  if (letters === "" || writers.every(isLigature)) return false;
  const siblings = parent?.entry.children ?? [];
  const at = siblings.indexOf(entry);
  return ![siblings[at - 1], siblings[at + 1]].some(
    (other) => other && forReaders.has(other) && gather(other, unseen).letters.includes(letters)
  );
}
function gather(root, unseen) {
  const found = { letters: "", usable: false, writers: [] };
  const stack = [root];
  for (let at = stack.pop(); at !== void 0; at = stack.pop()) {
    if (typeof at === "string") {
      found.letters += at.replace(/[^\p{L}\p{N}]/gu, "").toLowerCase();
      if (found.letters.length >= ENOUGH) break;
    } else if (at.style !== HIDDEN && !unseen.has(at)) {
      const drawn = !(at.style & INVISIBLE) && !/^(?:title|desc)$/.test(at.tag);
      if (drawn && isUsable(at)) return { ...found, usable: true };
      let child = at.children.length;
      for (const part of at.content.toReversed()) {
        if (typeof part === "number") {
          stack.push(at.children[--child] ?? "");
        } else if (drawn && part.trim() !== "") {
          stack.push(part);
          found.writers.push(at);
        }
      }
    }
  }
  return found;
}
function isUsable({ element, tag }) {
  if (element instanceof SVGElement) return false;
  if (/^(?:canvas|iframe|embed|object)$/.test(tag)) {
    return Math.min(element.clientWidth, element.clientHeight) >= SMALLEST_PICTURE;
  }
  return matchesSelector(element, CONTROLS) && !matchesSelector(element, 'a[tabindex="-1"]');
}
function isLigature({ element, computed, content }) {
  if (!computed || !/^\s*[a-z][a-z\d_]+\s*$/.test(content.join(""))) return false;
  const [font = ""] = computed.fontFamily.split(",");
  return ICON_FONT.test(font) || ICON_FONT.test(attributeOf(element, "class") ?? "");
}

// src/appearance.ts
var listeners = /* @__PURE__ */ new Map();
function surveyPage(root, modals, told) {
  listeners = new Map(told);
  const pdf = document.contentType === "application/pdf" ? document.URL : null;
  const appearance = { unseen: [], exposed: [], order: [], asked: [], pdf };
  if (!root) return { appearance, behind: [] };
  const survey = new Survey(listeners);
  const unseen = /* @__PURE__ */ new Map();
  const kept2 = /* @__PURE__ */ new Set();
  const marked2 = [];
  const stack = [survey.place(root, root, null)];
  for (let place = stack.pop(); place; place = stack.pop()) {
    const { entry, parent } = place;
    if (isUnseen2(place)) {
      unseen.set(entry, place);
    } else {
      for (let at = parent; at && unseen.delete(at.entry); ) at = at.parent;
      if (place.kept) kept2.add(entry);
      const order = orderSeen(entry);
      if (order) appearance.order.push([entry.id, order]);
    }
    if (place.marked) marked2.push(place);
    if (entry.tag === "select") continue;
    for (const child of entry.children) {
      if (child.style !== HIDDEN) stack.push(survey.place(child, child, place));
    }
  }
  for (const { entry, parent } of unseen.values()) {
    if (!parent || !unseen.has(parent.entry)) appearance.unseen.push(entry.id);
  }
  const open = modals.filter((modal) => !unseen.has(entryOf(modal)));
  const content = marked2.filter((place) => isContent(place, unseen, kept2));
  const elements = content.map((place) => place.entry.element);
  appearance.exposed = content.map((place) => place.entry.id);
  appearance.asked = [...survey.asked];
  const behind = /* @__PURE__ */ new Set([...blockedByModal(open), ...shutOffWithPage(elements, open)]);
  return { appearance, behind: [...behind].map((element) => entryOf(element).id) };
}
function isInSight(element) {
  const survey = new Survey(listeners);
  const placeOf = (it, parent) => {
    const entry = entryOf(it);
    entry.computed ??= getComputedStyle(it);
    return survey.place(entry, { style: boxTraits(entry.computed), ruled: ANY_KIND }, parent);
  };
  const own = ancestry(element).reduceRight((outer, it) => placeOf(it, outer), null);
  const stack = own ? [own] : [];
  for (let place = stack.pop(); place; place = stack.pop()) {
    if (!isUnseen2(place)) return true;
    for (const child of flatChildren(place.entry.element)) {
      if (child instanceof Element) stack.push(placeOf(child, place));
    }
  }
  return false;
}

// src/counters.ts
var LISTS = setOf("ol ul menu");
var ITEM = "list-item";
var CHANGES = /([^\s]+) (-?\d+)/g;
var Counters = class {
  byName = /* @__PURE__ */ new Map();
  reset(name, value, depth, step = 1) {
    const nested = (this.byName.get(name) ?? []).filter((counter2) => counter2.depth < depth);
    const counter = { value, depth, step };
    this.byName.set(name, [...nested, counter]);
    return counter;
  }
  innermost(name, depth) {
    return this.byName.get(name)?.at(-1) ?? this.reset(name, 0, depth);
  }
  valuesOf = (name) => {
    const values = this.byName.get(name)?.map((counter) => counter.value) ?? [];
    return values.length > 0 ? values : [0];
  };
  apply({ counterReset, counterIncrement, counterSet }, depth) {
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
  leave(depth) {
    for (const nested of this.byName.values()) {
      while ((nested.at(-1)?.depth ?? -1) > depth) nested.pop();
      if (nested.length > 1 && nested.at(-1)?.depth === depth) nested.pop();
    }
  }
};
function recount(root, styled) {
  const counters = new Counters();
  const changed2 = /* @__PURE__ */ new Set();
  const set = (entry, part, text) => {
    if (entry[part] !== text) changed2.add(entry);
    entry[part] = text;
  };
  const generate = (entry, part, depth) => {
    const computed = getComputedStyle(entry.element, `::${part}`);
    const { content } = computed;
    if (content === "none" || content === "normal" || computed.display === "none") return;
    counters.apply(computed, depth);
    if (computed.visibility !== "visible") return;
    set(entry, part, contentText(content, counters.valuesOf).text);
  };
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
  return changed2;
}
function startList({ element, children, tag }, counters, depth) {
  const reversed = tag === "ol" && attributeOf(element, "reversed") !== null;
  const items = () => children.filter((child) => child.layout.includes(ITEM)).length;
  const start = numberIn(element, "start") ?? (reversed ? items() : 1);
  const step = reversed ? -1 : 1;
  counters.reset(ITEM, start - step, depth, step);
}
function countItem(entry, counters, depth, styled) {
  const { element, computed, tag, ruled } = entry;
  const own = styled && ruled & GENERATING && computed?.counterIncrement.includes(ITEM);
  if (own || tag !== "li") return;
  const counter = counters.innermost(ITEM, depth);
  counter.value = numberIn(element, "value") ?? counter.value + counter.step;
}
function markerOf(item, list, place, counters) {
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
function numberIn(element, attribute) {
  const number = Number.parseInt(attributeOf(element, attribute) ?? "", 10);
  return Number.isNaN(number) ? void 0 : number;
}

// src/effects/action.ts
var action = {
  /** Whether the document has had no action since its load. */
  isLoad: true,
  /** Whether the last result was whole, so that whatever changes now does so by itself. */
  idle: false,
  /** Whether any result has shown the document. */
  hasResult: false,
  /** When the work that is being waited for began. */
  began: 0,
  /** When the first action began whose result said that it was still working. */
  unfinishedSince: 0,
  /** How many batches of changes it has made, and when the last was. */
  changes: 0,
  changedAt: -Infinity,
  /** The element that its input went to. */
  target: null
};

// src/effects/mutation.ts
var CONTENT = "input, textarea, select, button, a, img, iframe, canvas, slot, [aria-label], [title]";
function changedElement(record) {
  const target = record.type === "characterData" ? parentOf(record.target) : record.target;
  if (target instanceof ShadowRoot) return target.host;
  return target instanceof Element ? target : null;
}
function isRewrite({ addedNodes, removedNodes }) {
  return [...addedNodes, ...removedNodes].every((node) => nodeTypeOf(node) === TEXT_NODE);
}
function hasContent(node) {
  const walker = document.createTreeWalker(node, NodeFilter.SHOW_ELEMENT | NodeFilter.SHOW_TEXT);
  for (let at = node; at; at = walker.nextNode()) {
    if (at instanceof Element ? at.shadowRoot || matchesSelector(at, CONTENT) : at.nodeValue?.trim()) {
      return true;
    }
  }
  return false;
}
function mayShow(record) {
  const { type, target, attributeName: name, oldValue, addedNodes, removedNodes } = record;
  if (type === "childList") return [...addedNodes, ...removedNodes].some(hasContent);
  if (name === null) return true;
  if (attributeOf(target, name) === oldValue) return false;
  return name === "style" || name === "class" ? hasContent(target) : !name.startsWith("data-");
}
function growthOf(records) {
  const length = (nodes) => [...nodes].reduce((sum, node) => sum + (node.textContent?.length ?? 0), 0);
  let growth = 0;
  for (const record of records) {
    const { type, target, oldValue, attributeName } = record;
    if (type === "childList") growth += length(record.addedNodes) - length(record.removedNodes);
    if (type === "characterData") growth += target.length - (oldValue?.length ?? 0);
    const isProgress = target instanceof HTMLProgressElement || attributeName === "aria-valuenow";
    const now = isProgress && attributeName && target.getAttribute(attributeName);
    if (now && Number(now) > Number(oldValue)) growth++;
  }
  return growth;
}

// src/effects/restless.ts
var LEVELS = 3;
var ONE_TICK = 12;
var PROOF = 2;
var PROOF_ON_LOAD = 4;
var MOST_MARKED = 2e4;
var histories = /* @__PURE__ */ new WeakMap();
var hasHistory = false;
var marks = /* @__PURE__ */ new Map();
var reads = 0;
var anyByItself = false;
function noteRead() {
  reads++;
}
function historyOf(element, create) {
  let [anchor, way] = [element, ""];
  for (let level = 0; level < LEVELS; level++) {
    const parent = flatParent(anchor);
    if (!parent) break;
    const kind = attributeOf(anchor, "class")?.trim().split(/\s/, 1)[0] ?? "";
    const name = `${attributeOf(anchor, "id") ?? ""} ${tagOf(anchor) === "td" ? "" : kind}`;
    way += `${tagOf(anchor)} ${name.replace(/\d+/g, "")}/`;
    anchor = parent;
  }
  let history = histories.get(anchor)?.get(way);
  if (!history && create) {
    history = { ticks: 0, first: performance.now(), last: -Infinity };
    histories.set(anchor, (histories.get(anchor) ?? /* @__PURE__ */ new Map()).set(way, history));
    hasHistory = true;
  }
  return history;
}
function keepsTicking({ ticks, first, last }, now) {
  const proven = action.isLoad && !action.idle ? ticks >= PROOF_ON_LOAD : ticks >= PROOF;
  const period = (last - first) / Math.max(ticks - 1, 1);
  const isOlder = action.idle || action.isLoad || first < action.began;
  return proven && isOlder && now - last < Math.max(3 * period, 300);
}
function sortChange(record, element, { author, repeated }, grew) {
  const now = performance.now();
  const isOthers = author === "loop" || author === "earlier";
  const rewrite = isRewrite(record);
  const unprompted = isOthers || author === "unknown" && (action.idle || action.isLoad && (repeated || rewrite && !grew));
  const history = unprompted || hasHistory ? historyOf(element, unprompted) : void 0;
  const ticking = history !== void 0 && keepsTicking(history, now);
  const restless = author === "action" ? ticking && rewrite : ticking;
  if (history && (unprompted || restless) && now - history.last > ONE_TICK) {
    history.ticks++;
    history.last = now;
  }
  const repeats = isOthers && history !== void 0 && history.ticks >= PROOF;
  const isOld = history !== void 0 && (action.idle || history.first < action.began);
  mark(record, element, restless || repeats && isOld || author === "loop" && rewrite);
  return !isOthers && !restless;
}
function mark(record, element, byItself) {
  if (marks.size > MOST_MARKED) {
    for (const it of marks.keys()) if (!it.isConnected && !entries.has(it)) marks.delete(it);
    if (marks.size > MOST_MARKED / 2) marks.clear();
  }
  anyByItself ||= byItself;
  const put = (node, whole) => {
    if (!(node instanceof Element)) return;
    const it = marks.get(node) ?? { whole };
    it[byItself ? "byItself" : "prompted"] = reads;
    it.whole ||= whole;
    marks.set(node, it);
  };
  if (isRewrite(record)) put(element, record.type === "attributes");
  for (const node of [...record.addedNodes, ...record.removedNodes]) put(node, true);
}
function hasRestlessChanges() {
  return anyByItself;
}
function forgetMarks(readFollows = false) {
  const isCovered2 = (at = -1) => readFollows || at < reads;
  anyByItself = false;
  for (const [element, it] of marks) {
    if (isCovered2(it.prompted)) it.prompted = void 0;
    if (isCovered2(it.byItself)) it.byItself = void 0;
    else anyByItself = true;
    if (it.prompted === void 0 && it.byItself === void 0) marks.delete(element);
  }
}
function restlessElements() {
  const [restless, prompted] = [/* @__PURE__ */ new Set(), /* @__PURE__ */ new Set()];
  const addInside = (element) => {
    restless.add(element);
    for (const child of element.children) {
      if (marks.get(child)?.prompted === void 0) addInside(child);
    }
  };
  for (const [element, it] of marks) {
    const [byItself, whole] = [it.prompted === void 0, it.whole];
    let around = element;
    for (let level = 0; around && level <= LEVELS; level++, around = flatParent(around)) {
      (byItself ? restless : prompted).add(around);
    }
    if (byItself && whole && !/^(html|body)$/.test(tagOf(element))) addInside(element);
  }
  forgetMarks();
  return [...restless].flatMap((it) => prompted.has(it) ? [] : entries.get(it)?.id ?? []);
}
function isRestless(element) {
  let around = element;
  for (let level = 0; around && level <= LEVELS; level++, around = flatParent(around)) {
    const it = marks.get(around);
    if (it) return it.prompted === void 0;
  }
  return false;
}

// src/read.ts
var NO_RULE = { kinds: 0, signature: 0 };
var ANY_RULE = { kinds: ANY_KIND, signature: 0 };
var pass = 0;
function read(received, refs, listeners2) {
  for (const [id, ref] of refs) {
    const entry = byId.get(id);
    if (entry) entry.ref = ref;
  }
  flushMutations();
  const whole = received !== pass || pass === 0;
  const everything = whole || changed.everything || SCRIPTLESS;
  const root = document.documentElement && entryOf(document.documentElement);
  const newSheets = changed.styles;
  const sent = [];
  const returning = [];
  const modals = [];
  let [counters, lists] = [false, false];
  pass++;
  noteRead();
  restartRootSearch();
  const matched = matchRules(document.getElementsByTagName("*").length);
  const stack = root ? [{ entry: root, hidden: false, touched: everything || newSheets, rules: matched, outer: -1 }] : [];
  for (let next = stack.pop(); next; next = stack.pop()) {
    const { entry, hidden, outer } = next;
    const { element } = entry;
    const fresh = whole || entry.sent === "";
    const touched = next.touched || fresh || changed.attributes.has(element) || changed.arrived.has(element);
    entry.pass = pass;
    if (fresh) {
      byId.set(entry.id, entry);
      suspectIfHost(entry);
    }
    const open = entry.shadow ? null : openRootOf(element);
    const opened = open && enterRoot(open);
    if (entry.shadow) shadowRoots.push(entry.shadow);
    const wasHidden = entry.style === HIDDEN;
    const rules = entry.shadow ? null : next.rules;
    const match = rules ? rules.get(element) ?? NO_RULE : ANY_RULE;
    const restyled2 = restyle(entry, hidden, touched, match, outer);
    counters ||= (entry.style & COUNTS) !== 0;
    lists ||= entry.marker !== "" || entry.tag === "ol";
    if (!fresh && !hidden && !wasHidden && entry.style === HIDDEN && !entry.computed?.display) {
      suspects.push(parentOf(element));
    }
    if (everything || fresh || opened || restyled2 || entry.live || changed.content.has(element)) {
      const facts = describe(entry);
      if (fresh && entry.ref) returning.push([entry.id, entry.ref]);
      if (fresh || facts !== entry.sent) sent.push(facts);
      entry.sent = facts;
    }
    if (entry.children.length === 0 && !entry.shadow && heightChanged(entry) && !fresh) {
      suspects.push(element);
    }
    const hides = (entry.style & (HIDDEN | HIDES_CONTENT)) !== 0;
    if (!hides && isModal(entry)) modals.push(element);
    const folded = entry.tag === "details" && !element.hasAttribute("open");
    const summary = folded ? entry.children.find((child) => child.tag === "summary") : null;
    for (let index = entry.children.length - 1; index >= 0; index--) {
      const child = entry.children[index];
      const hidden2 = hides || folded && child !== summary;
      const through = entry.tag === "details" && child.tag !== "summary";
      stack.push({
        entry: child,
        hidden: hidden2,
        touched,
        rules,
        outer: through ? -1 : entry.style
      });
    }
  }
  forgetChanges();
  for (const entry of root && (counters || lists) ? recount(root, counters) : []) {
    entry.sent = describe(entry);
    sent.push(entry.sent);
  }
  const head = JSON.stringify({
    pass,
    whole,
    root: root?.id ?? 0,
    removed: forgetUnreached(),
    returning,
    ...surveyPage(root, modals, listeners2),
    suspects: suspects.length,
    wantedSheets: takeWantedSheets(),
    growth: takeGrowth(),
    title: document.title,
    rejected: takeRejections()
  });
  return `${head.slice(0, -1)},"elements":[${sent.join()}]}`;
}
function forgetUnreached() {
  const removed = [];
  for (const entry of byId.values()) {
    if (entry.pass === pass) continue;
    if (entry.sent) removed.push(entry.id);
    entry.sent = "";
    entry.children = [];
    if (!entry.element.isConnected) byId.delete(entry.id);
  }
  return removed;
}

// src/change-check.ts
function checkForChanges(received) {
  flushMutations();
  document.documentElement?.getBoundingClientRect();
  const noted = changed.everything || changed.styles || changed.content.size > 0;
  return { asRead: received === pass && !noted && !hasUnrecordedChange(), count: changed.count };
}
function hasUnrecordedChange() {
  for (const entry of byId.values()) {
    if (entry.sent === "") continue;
    if (!entry.shadow && openRootOf(entry.element)) return true;
    if ((entry.live || SCRIPTLESS) && describe(entry) !== entry.sent) return true;
  }
  return false;
}

// src/click-guard.ts
var PRESS_EVENTS = "pointerdown mousedown pointerup mouseup click auxclick dblclick contextmenu".split(" ");
var GUARD_LIFE = 1e4;
var COLLAPSE_FRAMES = 20;
var guard = null;
async function aimAndArm(id, options) {
  const result = await aim(id, options);
  if (result.points) arm(id);
  return result;
}
function arm(id) {
  const target = elementOf(id);
  disarm();
  expectOn("press", target, true);
  const stop = new AbortController();
  const armed = {
    stop,
    target,
    missed: null,
    at: null,
    releaseAimed: false,
    releaseMissed: false,
    bypassed: 0,
    clicked: false
  };
  const signal = AbortSignal.any([stop.signal, AbortSignal.timeout(GUARD_LIFE)]);
  const check = (event) => {
    if (!event.isTrusted || !(event instanceof MouseEvent)) return;
    const lands = () => reaches(hitElement(event), target);
    armed.at ??= [event.clientX, event.clientY];
    armed.missed ??= !lands();
    if (event.type === "pointerup" && armed.releaseAimed)
      armed.releaseMissed = !lands() && !isHiddenOrCovered(armed);
    if (event.type.startsWith("mouse") && !lands()) armed.bypassed++;
    armed.clicked ||= /click|contextmenu/.test(event.type);
    if (!armed.missed) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  for (const type of PRESS_EVENTS) addEventListener(type, check, { capture: true, signal });
  guard = armed;
}
function hitElement(event) {
  const [first] = event.composedPath();
  const isPlain = first instanceof Element && !shadowOf(first) && !(event instanceof PointerEvent && first.hasPointerCapture?.(event.pointerId));
  return isPlain ? first : elementAt(event.clientX, event.clientY);
}
function isHiddenOrCovered({ target, at }) {
  if (!target.isConnected || !isDrawn(target) || !at) return true;
  return boxesOf(target).some((box) => overlap(box, new DOMRect(at[0] - 1, at[1] - 1, 2, 2)));
}
async function followPress() {
  const armed = guard;
  if (!armed?.at || armed.missed) return null;
  for (let frames = 0; frames < COLLAPSE_FRAMES; frames++) {
    armed.releaseAimed = reaches(elementAt(...armed.at), armed.target);
    if (armed.releaseAimed || isHiddenOrCovered(armed)) return null;
    const spots = spotsIn(armed.target, null);
    const spot = spots.find(([x, y]) => reaches(elementAt(x, y), armed.target));
    armed.releaseAimed = spot !== void 0;
    if (spot || isVisible(armed.target)) return spot ?? null;
    await nextFrame();
  }
  return null;
}
function disarm() {
  const armed = guard;
  guard = null;
  armed?.stop.abort();
  if (armed && inputArrival().outcome === "nowhere") return "unheard";
  if (armed?.missed || armed?.releaseMissed) return "missed";
  if (!armed?.at || armed.clicked) return "landed";
  const { target, at } = armed;
  if (target.isConnected && isDisabled(target)) return "disabled";
  if (target.isConnected) return armed.bypassed === 2 ? "rebuilt" : "landed";
  return ancestry(elementAt(...at)).some((now) => now.isEqualNode(target)) ? "rebuilt" : "landed";
}

// src/drop.ts
var dropped = false;
var lastDragOver = null;
function watchDrops() {
  listen(window, "dragover", (event) => {
    lastDragOver = event;
  });
  listen(window, "drop", () => {
    dropped = true;
  });
}
function takeDrop() {
  const seen = dropped;
  dropped = false;
  return seen;
}
function takeDropWish() {
  const wished = lastDragOver?.defaultPrevented ?? false;
  lastDragOver = null;
  return wished;
}

// src/effects/appearance.ts
var MOST_KEPT = 50;
var before = null;
var restyled = /* @__PURE__ */ new Map();
function sizeOf2(element) {
  return element instanceof HTMLElement ? `${element.offsetWidth}x${element.offsetHeight}` : "";
}
function drawingOf(element) {
  try {
    return element instanceof HTMLCanvasElement ? element.toDataURL() : "";
  } catch {
    return "";
  }
}
function noteInput(event) {
  const [element] = event.composedPath();
  if (!event.isTrusted || action.idle || !(element instanceof Element)) return;
  action.target = element;
  before ??= { element, size: sizeOf2(element), drawing: drawingOf(element) };
}
function noteForAppearance({ attributeName, oldValue }, element) {
  if (!before || attributeName !== "class" && attributeName !== "style") return;
  const old = restyled.get(element) ?? /* @__PURE__ */ new Map();
  if (!old.has(attributeName)) old.set(attributeName, oldValue ?? "");
  if (restyled.size < MOST_KEPT) restyled.set(element, old);
}
function forgetAppearance() {
  before = action.target = null;
  restyled.clear();
}
function restyling() {
  const target = before?.element;
  if (!before || !target?.isConnected) return;
  if (drawingOf(target) !== before.drawing) return { element: idOf(target), what: "drawing" };
  const differing = [...restyled].flatMap(
    ([element, old]) => [...old].filter(([name, value]) => (attributeOf(element, name) ?? "") !== value).filter(() => element.isConnected && element.checkVisibility()).map(([what]) => ({ element, what }))
  );
  const nearest = differing.find(({ element }) => element === target) ?? differing[0];
  if (nearest) return { element: idOf(nearest.element), what: nearest.what };
  return sizeOf2(target) === before.size ? void 0 : { element: idOf(target), what: "size" };
}

// src/hooks/protocol.ts
function isInput(event) {
  return Boolean(
    event?.isTrusted && /^(pointer|mouse|key|touch|drag|drop|(dbl|aux)?click|contextmenu|wheel|(before)?input|change|submit|paste|cut)/.test(
      event.type
    )
  );
}

// src/effects/ask-hooks.ts
var word = "";
var answer;
function connectToHooks(given, signal) {
  word = given;
  const take = (event) => {
    answer = event.detail;
  };
  visualViewport?.addEventListener(`${word} answer`, take, { signal });
}
function askHooks(name, argument) {
  answer = void 0;
  const detail = JSON.stringify([name, argument]);
  visualViewport?.dispatchEvent(new CustomEvent(`${word} question`, { detail }));
  return answer;
}
function authorOfChange(growth) {
  const { event } = window;
  const kind = isInput(event) ? "input" : event?.type === "message" ? "message" : "other";
  const relatedTarget = event?.target ?? null;
  visualViewport?.dispatchEvent(new FocusEvent(`${word} handling ${kind}`, { relatedTarget }));
  const unhooked = { author: kind === "input" ? "action" : "unknown", repeated: false };
  return askHooks("changed", growth) ?? unhooked;
}

// src/effects/busy.ts
var DECLARED = '[aria-busy="true"], progress:not([value]), [role="progressbar"]:not([aria-valuenow])';
var VERBS = "loading|saving|searching|processing|running|connecting|uploading|sending|submitting|thinking|generating|working|fetching|updating|deleting|waiting|computing|calculating|checking|signing|logging|preparing|executing|starting|typing";
var BUSY_TEXT = new RegExp(
  `^(?:(?:${VERBS})\\b.{0,30}(?:\u2026|\\.\\.\\.)|loading|please wait\\W*)$`,
  "i"
);
var BUSY_STATE = /(?:^|[\s|:_-])(?:busy|loading|running)$/i;
var NEGATED = /(?:^|[\s_-])(?:not?|non|un)[\s_-]/i;
var BUSY_NAME = /spinn|load(?:er|ing)|skeleton|shimmer|busy|progress/i;
var MOST_SUSPECTS = 200;
var MOST_SEARCHED = 3e3;
var suspects2 = /* @__PURE__ */ new Map();
var added = [];
var ended = false;
function isBusyText(text) {
  return text.length < 50 && BUSY_TEXT.test(text.trim());
}
function suspect(element, holds2) {
  if (suspects2.size < MOST_SUSPECTS && holds2()) {
    suspects2.set(element, { at: performance.now(), holds: holds2 });
  }
}
function ownText(element) {
  return element.childElementCount > 3 ? "" : (element.textContent ?? "").trim();
}
function suspectText(element) {
  if (!element || element.closest("a, [role^=menuitem], option, script, style, textarea")) return;
  if (element.isContentEditable) return;
  suspect(element, () => isBusyText(ownText(element)));
}
function noteForBusySigns(record, element) {
  const { attributeName: name, oldValue } = record;
  if (name === null) {
    if (added.length < MOST_SUSPECTS) {
      added.push(...[...record.addedNodes].slice(0, 50).filter((it) => it instanceof Element));
    }
    if (element.firstElementChild && element.childNodes.length > 4) return;
    suspectText(element);
    const replaced = oldValue ?? record.removedNodes[0]?.nodeValue;
    if (replaced && !BUSY_STATE.test(replaced)) {
      suspect(element, () => ownText(element).length < 50 && isBusyState(ownText(element)));
    }
  } else if (name === "class" || name.startsWith("data-")) {
    const words = (value) => (value ?? "").split(/\s+/).filter(isBusyState);
    const before2 = words(oldValue);
    suspect(element, () => words(attributeOf(element, name)).some((it) => !before2.includes(it)));
  }
  if (name === "aria-busy" || name === "value" || name === "aria-valuenow") {
    suspect(element, () => isDeclared(element));
  } else if (name === "hidden" || name === "style" || name === "class" || name === "open") {
    if (added.length < MOST_SUSPECTS && element.childElementCount < 5) revealed(element, record);
  }
}
function isDeclared(element) {
  if (!matchesSelector(element, DECLARED)) return false;
  if (matchesSelector(element, '[aria-busy="true"], progress')) return true;
  const { backgroundColor, backgroundImage } = getComputedStyle(element);
  const isPainted = backgroundColor !== "rgba(0, 0, 0, 0)" || backgroundImage !== "none";
  const moves = element.getAnimations({ subtree: true }).length > 0;
  return isPainted || moves || ownText(element) !== "" || element.querySelector("img, svg") !== null;
}
function isBusyState(word2) {
  return BUSY_STATE.test(word2) && !NEGATED.test(word2);
}
function revealed(element, { attributeName, oldValue }) {
  const wasHidden = attributeName === "hidden" || attributeName === "open" || /none|hid|invisible/.test(oldValue ?? "");
  if (wasHidden) added.push(element);
}
function search(root) {
  for (const element of [root, ...root.querySelectorAll(DECLARED)]) {
    suspect(element, () => isDeclared(element));
  }
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  for (let count = 0; count < MOST_SEARCHED && walker.nextNode(); count++) {
    const { currentNode: node } = walker;
    if (node.nodeType === TEXT_NODE && isBusyText(node.nodeValue ?? "")) {
      suspectText(node.parentElement);
    }
  }
}
function isInSight2(element) {
  if (!element.checkVisibility({ opacityProperty: true, visibilityProperty: true })) return false;
  const { width, height, top, bottom, left, right } = element.getBoundingClientRect();
  return width * height > 0 && bottom > 0 && top < innerHeight && right > 0 && left < innerWidth;
}
function signOf(element, certain, otherwise) {
  const words = attributeOf(element, "aria-label") ?? ownText(element);
  return { certain, what: words && words.length < 50 ? words : void 0, kind: otherwise };
}
function movingSign(animation) {
  const { effect, startTime, playState } = animation;
  if (!(effect instanceof KeyframeEffect) || !effect.target || playState !== "running") return null;
  if (effect.getComputedTiming().endTime !== Infinity) return null;
  if (Number(startTime ?? Infinity) < action.began || !isInSight2(effect.target)) return null;
  if (effect.target.getBoundingClientRect().width < 4) return null;
  const names2 = ancestry(effect.target).slice(0, 3).map((it) => `${attributeOf(it, "class")} ${attributeOf(it, "aria-label")}`);
  const turns = effect.getKeyframes().some((it) => it.rotate || /rotate/.test(`${it.transform}`));
  const certain = BUSY_NAME.test(names2.join()) || turns && !action.isLoad;
  if (action.isLoad && !certain && !turns) return null;
  return signOf(effect.target, certain, turns ? "spinner" : "animated placeholder");
}
function busySigns(animations) {
  if (action.isLoad && document.body) added = [document.body];
  for (const root of added.splice(0)) if (root.isConnected) search(root);
  const signs = animations.flatMap((it) => movingSign(it) ?? []);
  for (const [element, { at, holds: holds2 }] of suspects2) {
    if (!element.isConnected || !holds2()) {
      suspects2.delete(element);
      ended ||= at >= action.began;
    } else if (at >= action.began && isInSight2(element)) {
      signs.push(signOf(element, true, "busy sign"));
    }
  }
  const control = action.target?.closest(':disabled, [aria-disabled="true"]');
  if (control?.isConnected) signs.push(signOf(control, false, "disabled control"));
  return signs.slice(0, 5);
}
function hasBusySignEnded() {
  return ended;
}
function forgetBusySigns(keepEarlier) {
  ended = false;
  added = [];
  if (!keepEarlier) suspects2.clear();
}

// src/effects/fleeting.ts
var SHORTEST_LIFE = 60;
var LONGEST_TEXT = 300;
var MOST_AT_ONCE = 12;
var MOST_KEPT2 = 30;
var LIVE_REGION = "[role=status], [role=alert], [aria-live], output";
var LISTINGS = "table, [role=grid], [role=listbox], [role=option], [role=menu], [role=tooltip]";
var candidates = /* @__PURE__ */ new Map();
var shown = [];
function noteForFleeting(record, element) {
  const { attributeName: name } = record;
  if (name !== null && !/^(class|style|hidden|open)$/.test(name)) return;
  if (candidates.size > MOST_AT_ONCE) return;
  const added2 = [...record.addedNodes].slice(0, MOST_AT_ONCE + 1);
  const found = name === null && record.type === "childList" ? added2 : [element];
  const wasEmpty = candidates.size === 0;
  for (const node of found) candidates.set(node instanceof Element ? node : element, 0);
  if (wasEmpty && candidates.size > 0) setOwnTimeout(sample, SHORTEST_LIFE);
}
function visibleText(element) {
  const isSmall = (element.textContent?.length ?? 0) <= 2 * LONGEST_TEXT;
  const seen = { opacityProperty: true, visibilityProperty: true };
  if (!isSmall || !(element instanceof HTMLElement) || !element.checkVisibility(seen)) return "";
  return element.innerText.replace(/\s+/g, " ").trim().slice(0, LONGEST_TEXT);
}
function sample() {
  const taken = candidates;
  candidates = /* @__PURE__ */ new Map();
  for (const [element, tries] of taken) {
    if (!element.isConnected || element.closest(LISTINGS)) continue;
    if (taken.size > MOST_AT_ONCE && !element.closest(LIVE_REGION)) continue;
    const text = visibleText(element);
    if (!text && tries < 2) candidates.set(element, tries + 1);
    if (!/[\p{L}\p{N}]/u.test(text) || isBusyText(text)) continue;
    if (attributeOf(element, "aria-busy") === "true") continue;
    shown = shown.filter((it) => !text.includes(it.text) || !element.contains(it.element));
    shown = [...shown.slice(1 - MOST_KEPT2), { element, text }];
  }
  if (candidates.size > 0) setOwnTimeout(sample, SHORTEST_LIFE);
}
function takeFleeting() {
  const gone = shown.filter(({ element, text }) => {
    const now = element.isConnected ? visibleText(element) : "";
    return now === "" || !now.includes(text) && element.closest(LIVE_REGION);
  });
  shown = [];
  return [...new Set(gone.map((it) => it.text))];
}

// src/effects/activity.ts
var LONGEST_ANIMATION = 1e3;
var LONGEST_SCROLL = 1500;
var JUST_NOW = 34;
var unhookedBefore = 0;
function watchInputTargets() {
  for (const type of ["pointerdown", "keydown", "wheel"]) listen(window, type, noteInput);
}
function beginAction(keepEarlier) {
  flushMutations();
  unhookedBefore = pageTimers() - (askHooks("begin", keepEarlier) ?? 0);
  action.isLoad = action.idle = false;
  action.hasResult = true;
  action.began = performance.now();
  if (!keepEarlier) action.unfinishedSince = action.began;
  forgetBusySigns(keepEarlier);
  forgetAppearance();
}
function ownAnimations(all) {
  return finiteAnimations(all).filter(({ startTime, effect }) => {
    const { target, pseudoElement } = effect;
    const began = Number(startTime ?? Infinity) >= action.began - JUST_NOW;
    if (!began || !target || isRestless(target)) return false;
    return !pseudoElement && (hasContent(target) || target.clientWidth * target.clientHeight > innerWidth * innerHeight / 2);
  });
}
async function measureActivity(question) {
  if (question.withEarlier) action.began = action.unfinishedSince;
  action.idle = false;
  flushMutations();
  const [before2, started] = [action.changes, performance.now()];
  const animated = ownAnimations(allAnimations()).length > 0;
  if (question.afterFrame) await nextFrame();
  flushMutations();
  const animations = allAnimations();
  const left = ownAnimations(animations).map(
    ({ effect, currentTime }) => Number(effect?.getComputedTiming().endTime) - Number(currentTime)
  );
  const hooks = askHooks("outstanding", question.withEarlier);
  const unhooked = pageTimers() - (hooks?.timersSet ?? 0) - unhookedBefore;
  const sinceChange = Math.min(performance.now() - action.changedAt, 1e6);
  const scrolling = changed.scrolledAt >= started && started - action.began < LONGEST_SCROLL;
  const { download } = changed;
  changed.download = false;
  return {
    download,
    timeless: SCRIPTLESS,
    readyState: document.readyState,
    changing: action.changes !== before2 || scrolling || !question.afterFrame && sinceChange < JUST_NOW,
    sinceChange,
    // A page often reacts to the end of an animation one frame later.
    animating: left.some((ms) => ms <= LONGEST_ANIMATION) || animated && left.length === 0,
    blank: action.isLoad && isBlank(),
    busy: busySigns(animations),
    busyEnded: hasBusySignEnded(),
    hooked: hooks !== void 0,
    unhookedTimers: unhooked > 0 && !action.isLoad && hooks?.late !== false,
    timer: hooks?.timer ?? false,
    distantTimer: hooks?.distantTimer ?? false,
    exchanges: hooks?.exchanges ?? [],
    requests: hooks?.requests ?? []
  };
}
function isBlank() {
  const { body } = document;
  if (!body || !document.querySelector("script[src]")) return false;
  if (body.querySelector("img, svg, canvas, video, iframe, input, button, p, a, h1")) return false;
  return body.innerText.trim() === "";
}
function takeSideEffects(settled) {
  flushMutations();
  const restless = hasRestlessChanges();
  const effects = { restless, fleeting: takeFleeting(), restyling: restyling() };
  if (!restless) forgetMarks(true);
  forgetAppearance();
  action.idle = settled;
  action.hasResult = true;
  askHooks("end", settled);
  return effects;
}

// src/effects/sorting.ts
var MOST_SORTED = 3e3;
var MOST_EXAMINED = 300;
function sortChanges(all) {
  if (all.length === 0) return;
  const records = all.slice(0, MOST_SORTED);
  const growth = records.some(mayShow) ? growthOf(records.slice(0, MOST_EXAMINED)) : null;
  const source = authorOfChange(growth);
  let own = 0;
  for (const record of records) {
    const element = changedElement(record);
    if (!element) continue;
    const isOwn = sortChange(record, element, source, (growth ?? 0) > 0);
    if ((isOwn || source.author === "earlier") && own < MOST_EXAMINED && action.hasResult) {
      noteForFleeting(record, element);
    }
    if (!isOwn || ++own > MOST_EXAMINED) continue;
    noteForBusySigns(record, element);
    noteForAppearance(record, element);
  }
  if (own === 0) return;
  action.changes++;
  action.changedAt = performance.now();
}

// src/slider.ts
var RESPONSE_FRAMES = 8;
function isRange(element) {
  return element instanceof HTMLInputElement && element.type === "range";
}
function isSlider(element) {
  if (element instanceof HTMLInputElement) return isRange(element);
  return element.matches("[role=slider], [role=spinbutton]") && !isEditable(element);
}
function numberIn2(text) {
  const number = Number.parseFloat(text ?? "");
  return Number.isFinite(number) ? number : void 0;
}
function boundsOf(slider) {
  const names2 = isRange(slider) ? ["min", "max"] : ["aria-valuemin", "aria-valuemax"];
  const [min, max] = names2.map((name) => numberIn2(slider.getAttribute(name)));
  return isRange(slider) ? [min ?? 0, max ?? 100] : [min ?? -Infinity, max ?? Infinity];
}
function numberOf(slider) {
  if (isRange(slider)) return slider.valueAsNumber;
  return numberIn2(slider.getAttribute("aria-valuenow")) ?? numberIn2(slider.textContent) ?? 0;
}
function sliderState(slider) {
  const native = isRange(slider);
  const { writingMode, direction } = getComputedStyle(slider);
  const spins = slider.matches("[role=spinbutton]");
  const vertical = native ? writingMode !== "horizontal-tb" : spins || slider.matches("[aria-orientation=vertical]");
  const reversed = vertical ? native && direction === "ltr" : direction === "rtl";
  const thumb = spins ? null : thumbOf(slider, vertical, direction === "rtl");
  const reachable = thumb && reaches(elementAt(...thumb), slider);
  return { native, vertical, reversed, now: numberOf(slider), thumb: reachable ? thumb : null };
}
function thumbOf(slider, vertical, fromEnd) {
  const { x, y, width, height } = slider.getBoundingClientRect();
  if (!isRange(slider)) return [x + width / 2, y + height / 2];
  const [min, max] = boundsOf(slider);
  const length = vertical ? height : width;
  if (length < 10 || max <= min) return null;
  const part = (slider.valueAsNumber - min) / (max - min);
  const along = 4 + (length - 8) * (fromEnd ? 1 - part : part);
  return vertical ? [x + width / 2, y + along] : [x + along, y + height / 2];
}
async function readSlider(id, before2) {
  const slider = elementOf(id);
  for (let frames = 0; frames < RESPONSE_FRAMES && numberOf(slider) === before2; frames++) {
    await nextFrame();
  }
  return sliderState(slider);
}
function presetRange(id, wanted2) {
  const range = elementOf(id);
  const [min, max] = boundsOf(range);
  range.valueAsNumber = wanted2;
  const goal = range.valueAsNumber;
  const step = range.step === "any" ? (max - min) / 100 : numberIn2(range.step) ?? 1;
  const below = Number((goal - step).toPrecision(14));
  range.valueAsNumber = below >= min ? below : Number((goal + step).toPrecision(14));
  return { goal, now: range.valueAsNumber };
}
function restoreRange(id, value) {
  elementOf(id).valueAsNumber = value;
}

// src/fields.ts
var UNFILLABLE = setOf("checkbox radio file button submit reset image hidden");
var FORMATS = {
  date: "2026-01-31",
  time: "13:45",
  "datetime-local": "2026-01-31T13:45",
  month: "2026-01",
  week: "2026-W05",
  color: "#ff8800"
};
function fillProblem(id, value) {
  const field = elementOf(id);
  const type = inputType(field);
  if (isReadOnly(field)) return { problem: "readonly" };
  if (isSlider(field)) return sliderProblem(field, value);
  const takesText = isEditable(field) || matchesSelector(field, "input, textarea") || editorOf(field);
  if (UNFILLABLE.has(type) || !takesText) return { problem: "unfillable", type };
  if (!(field instanceof HTMLInputElement) || !(type in FORMATS || type === "number")) return null;
  const probe = document.createElement("input");
  probe.type = type;
  probe.value = value;
  const valid = type === "color" ? /^#[0-9a-f]{6}$/i.test(value) : value === "" || probe.value !== "";
  return valid ? null : { problem: "malformed", type, example: FORMATS[type] ?? "12.5" };
}
function sliderProblem(slider, value) {
  const probe = document.createElement("input");
  probe.type = "number";
  probe.value = value;
  const [min, max] = boundsOf(slider);
  if (probe.valueAsNumber >= min && probe.valueAsNumber <= max) return null;
  const example = Number.isFinite(max - min) ? `a number from ${min} to ${max}` : "12";
  return { problem: "malformed", type: slider.getAttribute("role") ?? "range", example };
}
function fieldKind(id) {
  const field = elementOf(id);
  if (isSlider(field)) return "slider";
  if (editorOf(field)) return "editor";
  return inputType(field) in FORMATS ? "picker" : "text";
}
async function focusOn(id, caret) {
  const element = elementOf(id);
  const host = ancestry(element).find(isEditingHost) ?? element;
  const had = focusedElement() === host;
  host.focus?.({ preventScroll: true });
  if (!ancestry(focusedElement()).includes(host)) return false;
  if (caret === "keep" || caret === "end" && had) return true;
  if (editorOf(element)) return true;
  if (element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement) {
    element.select();
    if (caret === "end") getSelection()?.modify("move", "forward", "documentboundary");
  } else if (isEditable(element)) {
    getSelection()?.selectAllChildren(element);
    if (caret === "end") getSelection()?.collapseToEnd();
    await nextFrame();
  }
  return true;
}
function setPickerValue(id, value) {
  const field = elementOf(id);
  field.value = value;
  field.dispatchEvent(new Event("input", { bubbles: true, composed: true }));
  field.dispatchEvent(new Event("change", { bubbles: true }));
}
function compareValue(id, wanted2) {
  const field = elementOf(id);
  if (isSecret(field)) {
    return { value: null, same: field.value === wanted2 };
  }
  if (isSlider(field)) {
    return { value: String(numberOf(field)), same: numberOf(field) === Number(wanted2) };
  }
  const editor = editorOf(field);
  if (editor) return compareDrawn(field, editor, wanted2);
  const value = shownValue(field) ?? "";
  const words = (text) => text.trim().split(/\s+/).join(" ");
  return { value, same: isEditable(field) ? words(value) === words(wanted2) : value === wanted2 };
}
function focusState() {
  const element = focusedElement();
  if (!element || element === document.body && !isEditable(element)) return null;
  return {
    id: idOf(element),
    readonly: isReadOnly(element),
    wordless: matchesSelector(element, "a[href], summary") || UNFILLABLE.has(inputType(element)),
    secret: isSecret(element),
    room: roomIn(element),
    partOfCode: isPartOfCode(element)
  };
}
function fileInput(id) {
  const input = controlFor(elementOf(id), "input[type=file i]");
  return input && { id: idOf(input), disabled: isDisabled(input) };
}

// src/frames.ts
async function throughFrame(id, points, still, scrolled) {
  const frame = elementOf(id);
  if (scrolled || still && mayBeMoving(frame)) {
    if (!await holdsStill(frame)) return { problem: "moving" };
  }
  const { x, y, scale } = frameOrigin(id);
  const mapped = points.map(([px, py]) => ({ x: x + px * scale, y: y + py * scale }));
  const hits = mapped.map((point) => elementAt(point.x, point.y));
  const open = mapped.filter((_, index) => hits[index] === frame);
  if (open.length > 0 || points.length === 0) return { points: open.map((it) => [it.x, it.y]) };
  if (!isVisible(frame)) return { problem: "hidden" };
  const cover = hits.flatMap((hit) => (hit && coverOf(hit, frame)) ?? [])[0];
  return cover ? { problem: "covered", by: idOf(cover) } : { problem: "outside" };
}
function frameOrigin(id) {
  const frame = elementOf(id);
  const box = frame.getBoundingClientRect();
  const computed = getComputedStyle(frame);
  const exact = frame.offsetWidth === 0 || Math.abs(box.width - frame.offsetWidth) < 1;
  const scale = exact ? 1 : box.width / frame.offsetWidth;
  return {
    x: box.x + (frame.clientLeft + Number.parseFloat(computed.paddingLeft)) * scale,
    y: box.y + (frame.clientTop + Number.parseFloat(computed.paddingTop)) * scale,
    scale
  };
}

// src/option-list.ts
var POPUP_DEPTH = 6;
function comboBox(id) {
  const control = elementOf(id);
  const field = fieldOf(control);
  const types = field instanceof HTMLInputElement && /^(text|search|email|url)$/.test(field.type);
  const says = (selector) => control.matches(selector) || field.matches(selector);
  return {
    expanded: says("[aria-expanded=true]"),
    suggests: says("[role=combobox], [aria-autocomplete]:not([aria-autocomplete=none])"),
    filter: types && !isReadOnly(field) ? { id: idOf(field), text: field.value } : null,
    rows: rowsOf(listOf(control) ?? listOf(field), control)
  };
}
function listOf(control) {
  const root = control.getRootNode();
  const ids = ["aria-controls", "aria-owns"].map((name) => control.getAttribute(name) ?? "");
  const lists = ids.flatMap((them) => them.split(/\s+/)).map((id) => root.getElementById(id));
  return lists.find((list) => list?.checkVisibility()) ?? void 0;
}
function hasArea(element) {
  const { width, height } = element.getBoundingClientRect();
  return width > 1 && height > 1;
}
function rowsOf(list, control) {
  if (!list) return null;
  const isUnseen3 = !hasArea(list) && getComputedStyle(list).overflow !== "visible";
  const roles = "[role=listbox], [role=option], [role^=menu]";
  if (!isUnseen3 && (list.matches(roles) || list.querySelector(roles))) return null;
  const popup = ancestry(list).slice(0, POPUP_DEPTH).find(hasArea);
  if (!popup || popup.contains(control)) return isUnseen3 ? [] : null;
  const drawn = (selector) => [...popup.querySelectorAll(selector)].filter(
    (row) => !(isUnseen3 && list.contains(row)) && row.textContent.trim() && isVisible(row)
  );
  const kinds = ["[aria-selected]", "li", isUnseen3 ? ":not(:has(*))" : ":scope > *"];
  const rows = kinds.map(drawn).find((found) => found.length > 0) ?? [];
  return rows.map((row) => {
    const label = row.textContent.trim().replace(/\s+/g, " ");
    const selected = row.getAttribute("aria-selected") === "true";
    return { id: idOf(row), value: label, label, disabled: isDisabled(row), selected };
  });
}
async function scrollOptions(ids, toTop) {
  const options = ids.flatMap((id) => byId.get(id)?.element ?? []).filter((it) => it.isConnected);
  const box = ancestry(options[0] ?? null).slice(1, POPUP_DEPTH).find((at) => at.scrollHeight > at.clientHeight + 1 && clips(at));
  if (!box) return false;
  const before2 = box.scrollTop;
  box.scrollTo({ top: toTop ? 0 : before2 + stride(box, options), behavior: "instant" });
  if (box.scrollTop === before2) return false;
  await nextFrame();
  return true;
}
function clips(box) {
  const isPage = box === document.body || box === document.documentElement;
  return !isPage && getComputedStyle(box).overflowY !== "visible";
}
function stride(box, options) {
  const { top } = box.getBoundingClientRect();
  const rows = options.map((it) => it.getBoundingClientRect()).sort((a, b) => a.top - b.top);
  let reach = top + box.clientHeight * 0.8;
  for (const row of rows) if (row.top <= reach + 2 * row.height) reach = Math.max(reach, row.top);
  return reach - top;
}

// src/query.ts
function xpathOf(id) {
  let path = "";
  for (let at = elementOf(id); at instanceof Element; at = parentOf(at)) {
    const { nodeName } = at;
    const parent = parentOf(at);
    if (parent instanceof ShadowRoot) return xpathOf(idOf(parent.host));
    const twins = [...parent.childNodes].filter((node) => node.nodeName === nodeName);
    const name = at instanceof HTMLElement ? tagOf(at) : `*[name()='${tagOf(at)}']`;
    path = `/${name}[${twins.indexOf(at) + 1}]${path}`;
  }
  return path;
}
function inView() {
  const viewport = new DOMRect(0, 0, innerWidth, innerHeight);
  const root = document.documentElement;
  const ids = [];
  const stack = root ? [[entryOf(root), viewport, true]] : [];
  for (let next = stack.pop(); next; next = stack.pop()) {
    const [entry, clip, parentShown] = next;
    if (entry.style === HIDDEN) continue;
    let inner = clip;
    let shown2 = false;
    if (parentShown || entry.style & BLOCK) {
      const box = entry.element.getBoundingClientRect();
      shown2 = entry.layout === "contents" ? parentShown : overlap(box, clip) !== null;
      if (shown2 && entry.style & SCROLLS) inner = overlap(box, clip) ?? clip;
    }
    if (shown2) ids.push(entry.id);
    for (const child of entry.children) stack.push([child, inner, shown2]);
  }
  return ids;
}
function inspect(id) {
  const element = elementOf(id);
  const { x, y, width, height } = outerBox(element);
  const toggle = toggleOf(element);
  return {
    visible: isVisible(element) && isInSight(element),
    enabled: !isDisabled(element),
    checked: toggle && isChecked(toggle),
    mixed: toggle !== null && isMixed(toggle),
    radio: Boolean(toggle?.matches("[type=radio i], [role$=radio]")),
    value: shownValue(fieldOf(element)),
    box: { x, y, width, height }
  };
}
function htmlOf(id) {
  const element = id === null ? document.documentElement : elementOf(id);
  const fields = (root) => [...root.querySelectorAll("input[value]")];
  const secret = fields(element).map(isSecret);
  if (!secret.includes(true)) return id === null ? element.outerHTML : element.innerHTML;
  const copy = document.implementation.createHTMLDocument().importNode(element, true);
  fields(copy).forEach((field, index) => {
    if (secret[index]) field.removeAttribute("value");
  });
  return id === null ? copy.outerHTML : copy.innerHTML;
}
function shownAttribute(id, name) {
  const element = elementOf(id);
  const [text, field] = [attributeOf(element, name), fieldOf(element)];
  if (!text || !isSecret(field)) return text;
  const { value } = field;
  const repeats = name !== "type" && (text === value || value.length > 3 && text.includes(value));
  return repeats || /value$/i.test(name) ? "\u2022\u2022\u2022\u2022" : text;
}
function absoluteUrls(addresses) {
  return addresses.map((address) => URL.parse(address, document.baseURI)?.href ?? address);
}
function pageTitle() {
  return document.title;
}
function isAlike(id, otherId, side) {
  const [one, other] = [elementOf(id), elementOf(otherId)];
  const { width, height } = other.getBoundingClientRect();
  const kind = (it) => `${tagOf(it)} ${it.classList[0]}`;
  return kind(one) === kind(other) && Math.min(width, height) >= side;
}

// src/screenshot.ts
var undoSteps = [];
function prepareScreenshot(stopAnimations, hideCaret) {
  for (const undo of undoSteps) undo();
  undoSteps = [];
  for (const animation of stopAnimations ? document.getAnimations() : []) {
    if (animation.effect?.getComputedTiming().endTime === Infinity) {
      animation.cancel();
      undoSteps.push(() => animation.play());
    } else if (animation.playbackRate !== 0) {
      animation.finish();
    }
  }
  if (hideCaret) {
    const hiding = focusedElement()?.animate({ caretColor: "transparent" }, { fill: "forwards" });
    undoSteps.push(() => hiding?.cancel());
  }
}

// src/scroll.ts
var marked = [];
function scrollersOf(element, axis) {
  const line = ancestry(element);
  const fixed = line.findIndex((at) => getComputedStyle(at).position === "fixed");
  const inner = line.slice(0, fixed < 0 ? void 0 : fixed + 1).filter((at) => at !== pageBox());
  return [...inner, pageBox()].filter((box) => scrollsOn(box, axis));
}
function planScroll(id, axis, sign) {
  const box = id === null ? mainScroller(axis) : scrollersOf(elementOf(id), axis)[0];
  if (!box) return null;
  const page = box === pageBox();
  const spots = () => page ? viewportSpots() : spotsIn(box, null);
  const takes = ([x, y]) => {
    const hit = elementAt(x, y);
    if (hit?.matches("iframe, frame")) return false;
    return scrollersOf(hit, axis).find((it) => it === box || roomToScroll(it, axis, sign) > 0) === box;
  };
  if (!page && !spots().some(takes)) box.scrollIntoView({ block: "nearest", behavior: "instant" });
  return {
    id: idOf(box),
    room: roomToScroll(box, axis, sign),
    size: axis === "y" ? box.clientHeight : box.clientWidth,
    points: spots().filter(takes)
  };
}
function mainScroller(axis) {
  const area = (box) => box.clientWidth * box.clientHeight;
  const reachable = [...byId.values()].filter(({ style, element }) => style & SCROLLS && scrollsOn(element, axis)).map((entry) => entry.element).sort((a, b) => area(b) - area(a));
  const inModal = reachable.find((box) => ancestry(box).some((at) => isModal(entryOf(at))));
  if (inModal) return inModal;
  if (scrollsOn(pageBox(), axis)) return pageBox();
  return reachable.find((box) => isReachable(box)) ?? reachable[0];
}
function markScroll(id) {
  const boxes = /* @__PURE__ */ new Set([...ancestry(elementOf(id)), pageBox()]);
  marked = [...boxes].map((box) => [box, box.scrollLeft, box.scrollTop]);
}
function scrollSince(dx, dy, nearest) {
  const [axis, sign] = Math.abs(dx) > Math.abs(dy) ? ["x", dx] : ["y", dy];
  const moved = marked.find(([box, x, y]) => box.scrollLeft !== x || box.scrollTop !== y);
  const scrollers = marked.map(([box]) => box).filter((box) => scrollsOn(box, axis));
  const candidates2 = moved ? [moved[0]] : scrollers.slice(0, nearest ? 1 : void 0);
  return {
    x: moved ? Math.round(moved[0].scrollLeft - moved[1]) : 0,
    y: moved ? Math.round(moved[0].scrollTop - moved[2]) : 0,
    scrollable: candidates2.length > 0,
    atEnd: candidates2.every((box) => roomToScroll(box, axis, sign) === 0)
  };
}
function scrollByScript(id, left, top) {
  elementOf(id).scrollBy({ left, top, behavior: "instant" });
}
function bringIntoView(id) {
  firstBoxed(elementOf(id)).scrollIntoView({
    block: "center",
    inline: "nearest",
    behavior: "instant"
  });
}

// src/select.ts
var inputWatch = null;
function selectState(id) {
  const select = controlFor(elementOf(id), "select");
  if (!(select instanceof HTMLSelectElement)) return null;
  return {
    id: idOf(select),
    multiple: select.multiple,
    dropdown: !select.multiple && select.size <= 1,
    mac: navigator.platform.startsWith("Mac"),
    options: [...select.options].map((option) => ({
      id: idOf(option),
      value: option.value,
      label: option.label,
      disabled: option.matches(":disabled") || getComputedStyle(option).display === "none",
      selected: option.selected
    }))
  };
}
function presetSelect(id, index) {
  elementOf(id).selectedIndex = index;
  if (inputWatch) inputWatch.preset = index;
}
function watchInput(id) {
  const seen = inputWatch !== null && (inputWatch.seen || inputWatch.select.selectedIndex !== inputWatch.preset);
  inputWatch?.stop.abort();
  inputWatch = null;
  if (id === null) return seen;
  const element = elementOf(id);
  const current = {
    select: element,
    seen: false,
    stop: new AbortController()
  };
  const mark2 = (event) => {
    current.seen ||= event.target === element;
  };
  element.getRootNode().addEventListener("input", mark2, { capture: true, signal: current.stop.signal });
  inputWatch = current;
  return seen;
}

// src/selectors.ts
function findAll(language, query, most) {
  return resultOf(
    most,
    () => language === "css" ? [...document.querySelectorAll(query)] : byXpath(query, document)
  );
}
function findInside(ids, language, query, most) {
  const scopes = ids?.map(elementOf) ?? [document];
  const search2 = language === "css" ? cssInside : xpathInside;
  return resultOf(most, () => [...new Set(scopes.flatMap((scope) => search2(scope, query)))]);
}
function resultOf(most, search2) {
  let found;
  try {
    found = search2();
  } catch (error) {
    return { count: 0, ids: [], malformed: String(error).replace(/^.*?'\w+': /, "") };
  }
  const shown2 = found.length > most ? found.findIndex(isVisible) : 0;
  if (shown2 > 0) found.unshift(...found.splice(shown2, 1));
  return { count: found.length, ids: found.slice(0, most).map(idOf) };
}
function cssInside(scope, query) {
  const anchored = /^\s*>/.test(query) ? `:scope ${query}` : query;
  const own = [...scope.querySelectorAll(anchored)];
  if (anchored.includes(":scope")) return own;
  return [...drawnInside(scope).filter((it) => matchesSelector(it, query)), ...own];
}
function xpathInside(scope, query) {
  const start = /^([\s(]*)\.?\//;
  if (!start.test(query)) return byXpath(query, scope);
  const inside = drawnInside(scope);
  const found = byXpath(query.replace(start, "$1./"), scope);
  for (const host of scope instanceof Element ? [scope, ...inside] : inside) {
    const child = shadowOf(host)?.firstElementChild;
    if (child) found.push(...byXpath(query.replace(start, "$1../"), child));
  }
  const drawn = new Set(inside);
  const staysInside = !query.includes("|");
  return found.filter((it) => staysInside || drawn.has(it));
}
function drawnInside(scope) {
  const inside = [];
  const stack = (scope instanceof Element ? flatChildren(scope) : [...scope.children]).reverse();
  for (let node = stack.pop(); node; node = stack.pop()) {
    if (!(node instanceof Element)) continue;
    inside.push(node);
    for (const child of flatChildren(node).reverse()) stack.push(child);
  }
  return inside;
}
function byXpath(query, start) {
  const result = document.evaluate(query, start, null, XPathResult.ORDERED_NODE_SNAPSHOT_TYPE);
  const nodes = Array.from({ length: result.snapshotLength }, (_, at) => result.snapshotItem(at));
  const owner = (node) => node instanceof Element ? node : node instanceof Attr ? node.ownerElement : node?.parentElement;
  return [...new Set(nodes.flatMap((node) => owner(node) ?? []))];
}

// src/whole-page.ts
var LONGEST_UNFOLDED = 3e4;
var MOST_STEPS = 60;
var undoSteps2 = [];
var timer;
function scrollingBoxes() {
  const own = [...byId.values()].filter(({ style }) => style & SCROLLS).map((it) => it.element);
  const boxes = [.../* @__PURE__ */ new Set([pageBox(), ...own])].filter((box) => scrollsOn(box, "y"));
  return boxes.filter((box) => box === pageBox() || isVisible(box)).map((box) => ({
    id: idOf(box),
    isPage: box === pageBox(),
    width: box.clientWidth,
    height: box.clientHeight,
    hidden: box.scrollHeight - box.clientHeight
  }));
}
async function sweep(id, from, to) {
  const box = elementOf(id);
  const count = () => box.getElementsByTagName("*").length;
  const [start, height, elements] = [box.scrollTop, box.scrollHeight, count()];
  const end = () => Math.min(to, count() === elements ? box.scrollHeight : height);
  let top = from;
  for (let steps = 0; steps < MOST_STEPS && top < end(); steps++, top += box.clientHeight) {
    box.scrollTo({ top, behavior: "instant" });
    await nextFrame();
    await nextFrame();
  }
  box.scrollTo({ top: start, behavior: "instant" });
  await nextFrame();
}
async function unfold(id, extra) {
  const line = ancestry(elementOf(id));
  const heights = line.map((it) => Number.parseFloat(getComputedStyle(it).height));
  heights.push(Math.max(heights.pop() ?? 0, innerHeight));
  const tops = line.map((it) => it.scrollTop);
  line.forEach((element, at) => {
    undoSteps2.push(() => element.scrollTo({ top: tops[at], behavior: "instant" }));
    if (Number.isNaN(heights[at])) return;
    const minHeight = `${heights[at] + extra}px`;
    const growth = element.animate({ minHeight: [minHeight, minHeight] }, { fill: "forwards" });
    undoSteps2.unshift(() => growth.cancel());
  });
  clearTimeout(timer);
  timer = setTimeout(foldBack, LONGEST_UNFOLDED);
  await nextFrame();
  await nextFrame();
}
function foldBack() {
  clearTimeout(timer);
  for (const undo of undoSteps2) undo();
  undoSteps2 = [];
}
function blankHeight(id) {
  const box = elementOf(id);
  const range = document.createRange();
  const boxOf = (node) => {
    range.selectNode(node);
    return range.getBoundingClientRect();
  };
  const isContent2 = (node) => node instanceof Element ? node.shadowRoot || node.matches("img, svg, canvas, video, iframe, input") : node instanceof Text && node.data.trim();
  const nodes = [box, ...box.querySelectorAll("*")].flatMap((it) => [...it.childNodes]);
  const drawn = nodes.filter(isContent2).map(boxOf).filter((it) => it.height > 0);
  const last = drawn.reduce((lowest, it) => Math.max(lowest, it.bottom), -Infinity);
  return drawn.length > 0 ? Math.max(0, box.getBoundingClientRect().bottom - last) : 0;
}
function loadingImages() {
  const known = [...byId.values()].map((entry) => entry.element);
  const images = /* @__PURE__ */ new Set([
    ...document.images,
    ...known.filter((it) => it instanceof HTMLImageElement)
  ]);
  return [...images].filter((image) => {
    if (image.complete || !image.checkVisibility()) return false;
    const { left, right } = image.getBoundingClientRect();
    return right >= 0 && left <= pageBox().scrollWidth;
  }).length;
}

// src/main.ts
var handlers = {
  absoluteUrls,
  aim,
  aimAndArm,
  awaitAdvance,
  beginAction,
  blankHeight,
  bringIntoView,
  checkForChanges,
  comboBox,
  compareValue,
  disarm,
  dispose,
  drawRefs,
  editableBody,
  elementOf,
  enterClosed,
  expectInput,
  fieldId,
  fieldKind,
  fileInput,
  fillProblem,
  findAll,
  findInside,
  focusableId,
  focusOn,
  focusState,
  foldBack,
  followPress,
  frameOrigin,
  holdsSecret: (id) => isSecret(elementOf(id)),
  htmlOf,
  idAt,
  identify,
  inputArrival,
  inspect,
  inView,
  isAlike,
  isAnimating,
  isAsRead,
  isHovered,
  learnSheet,
  loadingImages,
  isMac: () => navigator.platform.startsWith("Mac"),
  markScroll,
  measureActivity,
  nextFrame,
  ownDocument: () => ownDocument,
  pageTitle,
  pasteInto,
  planScroll,
  prepareScreenshot,
  presetRange,
  presetSelect,
  read,
  readSlider,
  restlessElements,
  restoreRange,
  scrollByScript,
  scrollingBoxes,
  scrollOptions,
  scrollSince,
  selectState,
  setPickerValue,
  shownAttribute,
  shownBoxes,
  sweep,
  takeDrop,
  suspectEveryHost,
  takeDropWish,
  takeSideEffects,
  takeSuspects,
  throughFrame,
  toggleId,
  unfold,
  viewportSize,
  watchInput,
  xpathOf
};
function dispatch(name, ...args) {
  if (document !== ownDocument) throw "replaced";
  return handlers[name](...args);
}
function main(word2) {
  connectToHooks(word2, watching.signal);
  watchDocument(sortChanges);
  watchInputTargets();
  watchDrops();
  watchPasswords();
  return dispatch;
}

// <stdin>
mainResult = main(mainArgument);
return mainResult;
}
