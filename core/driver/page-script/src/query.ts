// Questions about the page that change nothing.

import { isInSight } from "./appearance.ts";
import { isVisible, outerBox, overlap } from "./boxes.ts";
import { fieldOf, isChecked, isDisabled, isMixed, shownValue, toggleOf } from "./controls.ts";
import { attributeOf, parentOf, tagOf } from "./dom.ts";
import { type Entry, elementOf, entryOf, idOf } from "./entries.ts";
import type { Inspection } from "./generated/messages.ts";
import { isSecret } from "./passwords.ts";
import { BLOCK, HIDDEN, SCROLLS } from "./style.ts";

export function xpathOf(id: number): string {
  let path = "";
  for (let at: Node | null = elementOf(id); at instanceof Element; at = parentOf(at)) {
    const { nodeName } = at;
    const parent = parentOf(at) as ParentNode;
    // XPath stops at a shadow root, so the host is the nearest element that it can name.
    if (parent instanceof ShadowRoot) return xpathOf(idOf(parent.host));
    const twins = [...parent.childNodes].filter((node) => node.nodeName === nodeName);
    const name = at instanceof HTMLElement ? tagOf(at) : `*[name()='${tagOf(at)}']`;
    path = `/${name}[${twins.indexOf(at) + 1}]${path}`;
  }
  return path;
}

/** The ids of the elements that are in the viewport and not clipped away by a scrolling box. */
export function inView() {
  const viewport = new DOMRect(0, 0, innerWidth, innerHeight);
  const root = document.documentElement;
  const ids: number[] = [];
  const stack: [Entry, DOMRect, boolean][] = root ? [[entryOf(root), viewport, true]] : [];
  for (let next = stack.pop(); next; next = stack.pop()) {
    const [entry, clip, parentShown] = next;
    if (entry.style === HIDDEN) continue;
    let inner = clip;
    let shown = false;
    // Inline content can't leave a parent that is out of view.
    if (parentShown || entry.style & BLOCK) {
      const box = entry.element.getBoundingClientRect();
      shown = entry.layout === "contents" ? parentShown : overlap(box, clip) !== null;
      if (shown && entry.style & SCROLLS) inner = overlap(box, clip) ?? clip;
    }
    if (shown) ids.push(entry.id);
    for (const child of entry.children) stack.push([child, inner, shown]);
  }
  return ids;
}

export function inspect(id: number): Inspection {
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
    box: { x, y, width, height },
  };
}

/** The element's inner HTML, or the whole document's, without any password. */
export function htmlOf(id: number | null) {
  const element = id === null ? document.documentElement : elementOf(id);
  const fields = (root: Element) => [...root.querySelectorAll("input[value]")];
  const secret = fields(element).map(isSecret);
  if (!secret.includes(true)) return id === null ? element.outerHTML : element.innerHTML;
  // A document without a window loads nothing and upgrades nothing.
  const copy = document.implementation.createHTMLDocument().importNode(element, true);
  fields(copy).forEach((field, index) => {
    if (secret[index]) field.removeAttribute("value");
  });
  return id === null ? copy.outerHTML : copy.innerHTML;
}

/** An attribute, or null. A password is masked in any attribute that the page has copied it to. */
export function shownAttribute(id: number, name: string) {
  const element = elementOf(id);
  const [text, field] = [attributeOf(element, name), fieldOf(element)];
  if (!text || !isSecret(field)) return text;
  const { value } = field as HTMLInputElement;
  // A short password is part of many a harmless word.
  const repeats = name !== "type" && (text === value || (value.length > 3 && text.includes(value)));
  return repeats || /value$/i.test(name) ? "••••" : text;
}

export function absoluteUrls(addresses: string[]) {
  return addresses.map((address) => URL.parse(address, document.baseURI)?.href ?? address);
}

export function pageTitle() {
  return document.title;
}

/** Whether two elements are items of one kind, the second at least `side` pixels each way. */
export function isAlike(id: number, otherId: number, side: number) {
  const [one, other] = [elementOf(id), elementOf(otherId)];
  const { width, height } = other.getBoundingClientRect();
  const kind = (it: Element) => `${tagOf(it)} ${it.classList[0]}`;
  return kind(one) === kind(other) && Math.min(width, height) >= side;
}
