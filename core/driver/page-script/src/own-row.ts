// The row that an item of a tree or a menu has to itself, above or beside the items nested in it.

import { boxesOf, isVisible } from "./boxes.ts";
import { matchesSelector } from "./dom.ts";
import { flatChildren, flatParent } from "./flat-tree.ts";

const ITEMS = "li, [role=treeitem], [role^=menuitem]";
const NESTED = "ul, ol, [role=group], [role=menu], [role=treeitem], [role^=menuitem]";

export interface OwnRow {
  /** Where to aim, best first: its words, then the rest of the row. */
  boxes: DOMRect[];
  /** The element around its words, unless that is the whole item. */
  label: Element | null;
  words: string;
}

/** The item's own row, or null if it shows no nested items. */
export function ownRow(item: Element): OwnRow | null {
  if (!matchesSelector(item, ITEMS)) return null;
  const texts: Text[] = [];
  let nested: Element | undefined;
  const stack = flatChildren(item).reverse();
  for (let node = stack.pop(); node; node = stack.pop()) {
    if (node instanceof Text && /[\p{L}\p{N}]/u.test(node.data)) texts.push(node);
    if (!(node instanceof Element)) continue;
    if (!matchesSelector(node, NESTED)) stack.push(...flatChildren(node).reverse());
    else if (!nested && isVisible(node)) nested = node;
  }
  const [whole, below] = [boxesOf(item)[0], nested && boxesOf(nested)[0]];
  if (!whole || !below) return null;
  const shown = texts.filter((text) => boxesOfText(text).length > 0);
  const boxes = shown.slice(0, 3).flatMap(boxesOfText);
  if (below.top > whole.top) {
    boxes.push(new DOMRect(whole.x, whole.y, whole.width, below.top - whole.top));
  }
  const label = shown[0] ? flatParent(shown[0]) : null;
  const words = texts.map((text) => text.data).join("");
  return boxes.length > 0 ? { boxes, label: label === item ? null : label, words } : null;
}

function boxesOfText(text: Text) {
  const range = document.createRange();
  range.selectNode(text);
  return [...range.getClientRects()].filter((box) => box.width > 1 && box.height > 1);
}
