// DOM properties, read through the prototypes. A form's fields shadow its own properties
// (`<input name="parentNode">`), so code that visits every element or ancestor uses these.

function getter<T extends Node, K extends keyof T>(prototype: T, name: K): (node: T) => T[K] {
  const get = Object.getOwnPropertyDescriptor(prototype, name)?.get as (this: T) => T[K];
  return (node) => get.call(node);
}

export const parentOf = getter(Node.prototype, "parentNode");
export const firstChildOf = getter(Node.prototype, "firstChild");
export const nextSiblingOf = getter(Node.prototype, "nextSibling");
export const nodeTypeOf = getter(Node.prototype, "nodeType");
export const { ELEMENT_NODE, TEXT_NODE, CDATA_SECTION_NODE } = Node;
export const tagOf = getter(Element.prototype, "localName");
export const openRootOf = getter(Element.prototype, "shadowRoot");
export const { getAttribute, getAttributeNames, matches } = Element.prototype;
export const attributeOf = (element: Element, name: string) => getAttribute.call(element, name);
export const matchesSelector = (element: Element, selector: string) =>
  matches.call(element, selector);
