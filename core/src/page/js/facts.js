// The raw facts of one element. Roles and names are worked out from them in the core.

// These bits mirror `snapshot/dom.rs`.
const CHECKED = 1;
const MIXED = 2;
const DISABLED = 4;
const SELECTED = 8;
const INVALID = 16;
const EDITABLE = 32;
const SECRET = 64;
const EXPANDED = 128;
const COLLAPSED = 256;
const LOOKS_SELECTED = 512;
const LOOKS_DISABLED = 1024;

/** @param {string} words */
const setOf = (words) => new Set(words.split(" "));
const UNREAD = setOf(
  "head script style template noscript link meta base source track defs datalist",
);
const CHILDLESS = setOf("textarea iframe frame video audio progress meter input");
const LIVE = setOf("input select textarea option button label slot progress meter");
const ATTRIBUTES = setOf(
  "role alt title placeholder type href tabindex draggable readonly required multiple size label " +
    "scope open inert list controls aria-label aria-hidden aria-checked aria-pressed aria-expanded " +
    "aria-selected aria-disabled aria-invalid aria-required aria-readonly aria-level aria-current " +
    "aria-valuenow aria-valuetext aria-placeholder aria-modal aria-sort aria-busy aria-haspopup " +
    "aria-multiselectable colspan rowspan aria-colspan aria-rowspan",
);
/** Only an element with no text of its own can need these, as clues to what it is. */
const CLUES = setOf("class id name src data-testid data-icon xlink:href");
/** A class that ends in a state, as `is-active` and `tab--selected` do. */
const STATE_CLASS = /(?:^|[\s_-])(?:selected|active|checked|current|disabled)(?=\s|$)/;
/** One that denies the state, or names a colour or a step of a transition after it. */
const FALSE_STATE = /(?:^|[_-])(?:not?|non|un|in|text|bg|border|fill|stroke|enter|leave|exit)-|:/;

/**
 * The element's facts as JSON. Also brings its list of children up to date.
 * @param {Entry} entry
 */
function describe(entry) {
  const { element, tag } = entry;
  /** @type {(number | string)[]} */
  const content = [];
  let worded = false;
  entry.children = [];
  for (const node of CHILDLESS.has(tag) ? [] : flatChildren(element, entry)) {
    const kind = kindOf(node);
    if (kind === TEXT_NODE || kind === CDATA_SECTION_NODE) {
      const { data } = /** @type {Text} */ (node);
      content.push(data);
      worded ||= data.trim() !== "";
    } else if (kind === ELEMENT_NODE) {
      const child = entryOf(/** @type {Element} */ (node));
      if (UNREAD.has(child.tag)) continue;
      entry.children.push(child);
      content.push(child.id);
    }
  }
  /** @type {Record<string, unknown> | undefined} What few elements have. */
  let rare;
  /** @type {[string, string][]} */
  const attributes = [];
  let state = 0;
  entry.live = LIVE.has(tag);
  for (const name of getAttributeNames.call(element)) {
    if (name === "class") state |= stateByClass(attributeOf(element, name) ?? "");
    if (ATTRIBUTES.has(name) || (!worded && CLUES.has(name))) {
      const value = attributeOf(element, name) ?? "";
      const address = name === "src" || name === "href";
      attributes.push([name, address && value.startsWith("data:") ? "data:" : value]);
    } else if (name === "aria-labelledby") {
      rare = { ...rare, l: labelsOf(element).map((label) => entryOf(label).id) };
      entry.live = true;
    } else if (name === "contenteditable" && isEditingHost(element)) {
      state |= EDITABLE;
    } else if (!worded && (name === "style" || name === "fill")) {
      rare = { ...rare, o: colourOf(element) };
    }
  }
  const { id: i, style: s } = entry;
  if (!(rare || state || entry.live || entry.before || entry.after)) {
    // Most elements go as a list in the order of `Element`'s fields, which halves their size.
    return JSON.stringify(
      attributes.length > 0 ? [i, tag, s, content, attributes] : [i, tag, s, content],
    );
  }
  /** @type {Record<string, unknown>} */
  const facts = { i, t: tag, s, c: content, a: attributes, ...rare };
  if (entry.before) facts.b = entry.before;
  if (entry.after) facts.f = entry.after;
  if (entry.live) state |= describeControl(element, facts);
  if (state) facts.p = state;
  return JSON.stringify(facts);
}

/**
 * Many pages show a state only by a class. Without this, a click there would seem to do nothing.
 * @param {string} classes
 */
function stateByClass(classes) {
  let state = 0;
  for (const name of STATE_CLASS.test(classes) ? classes.split(/\s+/) : []) {
    if (!STATE_CLASS.test(name) || FALSE_STATE.test(name)) continue;
    state |= name.endsWith("disabled") ? LOOKS_DISABLED : LOOKS_SELECTED;
  }
  return state;
}

/**
 * A colour that the element is given by itself, as a swatch or a mark on a chart is.
 * @param {Element} element
 */
function colourOf(element) {
  const colour =
    element instanceof SVGElement
      ? element.style.fill || attributeOf(element, "fill")
      : /** @type {HTMLElement} */ (element).style?.backgroundColor;
  const plain = /^(?!none|transparent|current|in(?:herit|itial)|unset|var\(|url\()./i;
  return colour && plain.test(colour) ? colour : undefined;
}

/** @param {Element} element */
function labelsOf(element) {
  const root = /** @type {Document | ShadowRoot} */ (element.getRootNode());
  const ids = attributeOf(element, "aria-labelledby")?.split(/\s+/) ?? [];
  return element.ariaLabelledByElements ?? ids.flatMap((id) => root.getElementById(id) ?? []);
}

/** @param {Element} element */
function isEditingHost(element) {
  return isEditable(element) && !isEditable(element.parentElement);
}

/** @param {Element | null} element */
function isEditable(element) {
  return element instanceof HTMLElement && element.isContentEditable;
}

/**
 * A field that has been a password field stays secret when a "show password" button bares it.
 * @param {Element} element
 */
function isSecret(element) {
  if (!(element instanceof HTMLInputElement)) return false;
  const entry = entryOf(element);
  entry.secret ||= element.type === "password" || /-password\b/.test(element.autocomplete);
  return entry.secret;
}

/**
 * Adds what lives in properties, not attributes, and gives the state bits.
 * @param {Element} element
 * @param {Record<string, unknown>} facts
 */
function describeControl(element, facts) {
  let state = fits(element, ":disabled") ? DISABLED : 0;
  if (fits(element, ":user-invalid")) state |= INVALID;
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
    facts.v = shownValue(element) ?? undefined;
  }
  return state;
}

/**
 * What a field holds, or null if it is no field. A password never leaves the page.
 * @param {Element} element
 */
function shownValue(element) {
  if (element instanceof HTMLInputElement) {
    if (isSecret(element)) return element.value && "••••";
    if (element.type === "file") return [...(element.files ?? [])].map((f) => f.name).join(", ");
  }
  if (fits(element, "progress:indeterminate")) return null;
  if (fits(element, "input, textarea, select, option, output, progress, meter")) {
    return String(/** @type {HTMLInputElement} */ (element).value);
  }
  // biome-ignore lint/performance/useDomNodeTextContent: only innerText keeps an editor's lines.
  return isEditable(element) ? /** @type {HTMLElement} */ (element).innerText.trim() : null;
}
