// The raw facts of one element. Roles and names are worked out from them in the core.

import { isEditingHost, shownValue } from "./controls.ts";
import {
  attributeOf,
  CDATA_SECTION_NODE,
  ELEMENT_NODE,
  getAttributeNames,
  matchesSelector,
  nodeTypeOf,
  TEXT_NODE,
} from "./dom.ts";
import { type Entry, entryOf, setChildren } from "./entries.ts";
import { flatChildren } from "./flat-tree.ts";
import type { Facts } from "./generated/messages.ts";
import { isSecret } from "./passwords.ts";
import { addRecordFacts } from "./record.ts";
import { setOf } from "./word-set.ts";

// These bits mirror `state` in the snapshot crate's `dom.rs`.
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
const CUSTOM = 1 << 16;

/** Elements that draw nothing, and are left out with all that they hold. */
const UNREAD = setOf(
  "head script style template noscript link meta base source track defs datalist",
);
/** Elements whose children are not drawn. */
const CHILDLESS = setOf("textarea iframe frame video audio progress meter input");
/** Elements whose facts can change with no mutation record. */
const LIVE = setOf("input select textarea option button label slot progress meter");
/** The attributes that the core works out roles, names and states from. */
const ATTRIBUTES = setOf(
  "role alt title placeholder type href tabindex draggable readonly required multiple size label " +
    "scope open inert list controls aria-label aria-hidden aria-checked aria-pressed aria-expanded " +
    "aria-selected aria-disabled aria-invalid aria-required aria-readonly aria-level aria-current " +
    "aria-valuenow aria-valuetext aria-placeholder aria-modal aria-sort aria-busy aria-haspopup " +
    "aria-multiselectable colspan rowspan aria-colspan aria-rowspan " +
    "aria-rowcount aria-rowindex aria-setsize",
);
/** Only an element with no text of its own can need these, as clues to what it is. */
const CLUES = setOf("class id name src data-testid data-icon xlink:href");
/** Anything but white space and the private-use characters that icon fonts draw. */
const WRITING = /[^\s\p{Co}]/u;
/** A class that ends in a state, as `is-active` and `tab--selected` do. */
const STATE_CLASS = /(?:^|[\s_-])(?:selected|active|checked|current|disabled)(?=\s|$)/;
/** A class that only looks like a state, such as `not-active`, `bg-active` or `enter-active`. */
const FALSE_STATE = /(?:^|[_-])(?:not?|non|un|in|text|bg|border|fill|stroke|enter|leave|exit)-|:/;

/** The elements whose facts name another, which can come, go or change its id. */
export const referring = new Set<Entry>();

/** The element's facts as JSON. Also brings its list of children up to date. */
export function describe(entry: Entry) {
  const { element, tag } = entry;
  const content: (number | string)[] = [];
  let hasText = false;
  const children: Entry[] = [];
  entry.content = content;
  for (const node of CHILDLESS.has(tag) ? [] : flatChildren(element, entry)) {
    const kind = nodeTypeOf(node);
    if (kind === TEXT_NODE || kind === CDATA_SECTION_NODE) {
      const { data } = node as Text;
      content.push(data);
      hasText ||= WRITING.test(data);
    } else if (kind === ELEMENT_NODE) {
      const child = entryOf(node as Element);
      if (UNREAD.has(child.tag)) continue;
      children.push(child);
      content.push(child.id);
    }
  }
  setChildren(entry, children);
  let rare: Pick<Facts, "l" | "o" | "w" | "d"> | undefined;
  const attributes: [string, string][] = [];
  let state = tag.includes("-") && matchesSelector(element, ":defined") ? CUSTOM : 0;
  entry.live = LIVE.has(tag);
  const names = getAttributeNames.call(element);
  addRecordFacts(element, names, attributes);
  for (const name of names) {
    if (name === "class") state |= stateByClass(attributeOf(element, name) ?? "");
    if (ATTRIBUTES.has(name) || (!hasText && CLUES.has(name))) {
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
    // Most elements are sent as a list, in the order of the Rust `Element`'s fields: half the size.
    return JSON.stringify(
      attributes.length > 0 ? [i, tag, s, content, attributes] : [i, tag, s, content],
    );
  }
  const facts: Facts = { i, t: tag, s, c: content, a: attributes, ...rare };
  if (entry.before) facts.b = entry.before;
  if (entry.after) facts.f = entry.after;
  if (entry.marker) facts.v = entry.marker;
  if (entry.live) state |= describeControl(element, facts);
  const refers = rare && ("l" in rare || "w" in rare || "d" in rare);
  if (refers || names.includes("for") || names.includes("popovertarget")) referring.add(entry);
  if (state) facts.p = state;
  return JSON.stringify(facts);
}

/**
 * Many pages show a state only by a class. Without this, a click there would seem to do nothing.
 */
function stateByClass(classes: string) {
  let state = 0;
  for (const name of STATE_CLASS.test(classes) ? classes.split(/\s+/) : []) {
    if (!STATE_CLASS.test(name) || FALSE_STATE.test(name)) continue;
    state |= name.endsWith("disabled") ? LOOKS_DISABLED : LOOKS_SELECTED;
  }
  return state;
}

/** A colour that the element is given by itself, as a swatch or a mark on a chart is. */
function colourOf(element: Element) {
  const colour =
    element instanceof SVGElement
      ? element.style.fill || attributeOf(element, "fill")
      : (element as HTMLElement).style?.backgroundColor;
  const plain = /^(?!none|transparent|current|in(?:herit|itial)|unset|var\(|url\()./i;
  return colour && plain.test(colour) ? colour : undefined;
}

function labelsOf(element: Element) {
  return element.ariaLabelledByElements ?? listedBy(element, "aria-labelledby");
}

/** The elements whose ids the attribute lists. */
function listedBy(element: Element, attribute: string) {
  const root = element.getRootNode() as Document | ShadowRoot;
  const ids = attributeOf(element, attribute)?.split(/\s+/) ?? [];
  return ids.flatMap((id) => root.getElementById(id) ?? []);
}

/** Adds a control's value or a label's control to `facts`, and gives the state bits. */
function describeControl(element: Element, facts: Facts) {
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
    facts.v = shownValue(element) ?? undefined;
  }
  return state;
}
