// Ids for elements, and the flat tree: the document as it is drawn, through shadow roots and slots.

/**
 * What is kept of one element. It lives as long as the element, so its id and ref do too.
 * @typedef {object} Entry
 * @property {number} id
 * @property {Element} element
 * @property {string} tag
 * @property {Entry[]} children
 * @property {ShadowRoot | null} shadow
 * @property {CSSStyleDeclaration | null} computed
 * @property {string} layout `display` and `visibility` as last read; empty while hidden.
 * @property {number} style
 * @property {string} before
 * @property {string} after
 * @property {string} sent The facts as last sent; empty if the core doesn't have them.
 * @property {boolean} live Whether its facts can change with no mutation record.
 * @property {boolean} secret Whether it has ever been a password field.
 * @property {number} ref
 * @property {number} height Kept only where it is the sign of a new shadow root.
 * @property {number} pass The last read that reached it.
 */

const home = document;
/** @type {WeakMap<Node, Entry>} */
const entries = new WeakMap();
/** @type {Map<number, Entry>} */
const byId = new Map();
let lastId = 0;

/**
 * A form's fields shadow its properties (`<input name="parentNode">`), so what is asked of
 * every element or of every ancestor is read from the prototypes.
 * @param {object} prototype
 * @param {string} name
 * @returns {(node: Node) => any}
 */
function getter(prototype, name) {
  const get = /** @type {() => any} */ (Object.getOwnPropertyDescriptor(prototype, name)?.get);
  return (node) => get.call(node);
}
const parentOf = getter(Node.prototype, "parentNode");
const firstOf = getter(Node.prototype, "firstChild");
const nextOf = getter(Node.prototype, "nextSibling");
const kindOf = getter(Node.prototype, "nodeType");
const { ELEMENT_NODE, TEXT_NODE, CDATA_SECTION_NODE } = Node;
const tagOf = getter(Element.prototype, "localName");
/** @type {(element: Element) => ShadowRoot | null} */
const openRootOf = getter(Element.prototype, "shadowRoot");
const { getAttribute, getAttributeNames, matches } = Element.prototype;
/** @type {(element: Element, name: string) => string | null} */
const attributeOf = (element, name) => getAttribute.call(element, name);
/** @type {(element: Element, selector: string) => boolean} */
const fits = (element, selector) => matches.call(element, selector);

/** @param {Element} element */
function entryOf(element) {
  let entry = entries.get(element);
  if (!entry) {
    entry = {
      id: ++lastId,
      element,
      tag: tagOf(element),
      children: [],
      shadow: null,
      computed: null,
      layout: "",
      style: 0,
      before: "",
      after: "",
      sent: "",
      live: false,
      secret: false,
      ref: 0,
      height: 0,
      pass: 0,
    };
    entries.set(element, entry);
  }
  return entry;
}

/**
 * An id that the core may use in its next call.
 * @param {Element} element
 */
function idOf(element) {
  const entry = entryOf(element);
  byId.set(entry.id, entry);
  return entry.id;
}

/**
 * Throws what the core reads as "that element is gone".
 * @param {number} id
 */
function elementOf(id) {
  const element = byId.get(id)?.element;
  if (!element?.isConnected || element.ownerDocument !== document) throw "gone";
  return element;
}

/** @param {Element} element */
function shadowOf(element) {
  return entries.get(element)?.shadow ?? openRootOf(element);
}

/**
 * @param {Node} node
 * @returns {Element | null}
 */
function flatParent(node) {
  const parent = parentOf(node);
  if (parent instanceof ShadowRoot) return parent.host;
  if (!(parent instanceof Element)) return null;
  // `assignedSlot` keeps quiet about closed roots.
  const slots = shadowOf(parent)?.querySelectorAll("slot") ?? [];
  return [...slots].find((slot) => slot.assignedNodes().includes(node)) ?? parent;
}

/**
 * The element and what it is drawn inside, nearest first.
 * @param {Element | null} element
 */
function lineage(element) {
  const line = [];
  for (let at = element; at; at = flatParent(at)) line.push(at);
  return line;
}

/**
 * @param {Element} element
 * @param {Entry} [entry] Its entry, if that is known to have its shadow root.
 * @returns {Node[]}
 */
function flatChildren(element, entry) {
  if ((entry?.tag ?? "slot") === "slot" && element instanceof HTMLSlotElement) {
    const assigned = element.assignedNodes();
    if (assigned.length > 0) return assigned;
  }
  const nodes = [];
  const root = entry ? entry.shadow : shadowOf(element);
  for (let at = firstOf(root ?? element); at; at = nextOf(at)) nodes.push(at);
  return nodes;
}

/** The focused element, inside any shadow roots. */
function focusedElement() {
  let element = document.activeElement;
  for (let inner = element; inner; inner = shadowOf(inner)?.activeElement ?? null) element = inner;
  return element;
}

/**
 * What the pointer would land on, inside any shadow roots.
 * @param {number} x
 * @param {number} y
 */
function elementAt(x, y) {
  let hit = document.elementFromPoint(x, y);
  while (hit) {
    const root = shadowOf(hit);
    // Slotted text counts as its host's, so ask for everything there and take the root's own.
    const inner = root?.elementsFromPoint(x, y).find((found) => found.getRootNode() === root);
    if (!inner) break;
    hit = inner;
  }
  return hit;
}
