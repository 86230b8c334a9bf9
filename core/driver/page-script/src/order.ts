// The order in which a person reads an element's children, where it isn't that of the markup.

import { attributeOf } from "./dom.ts";
import type { Entry } from "./entries.ts";
import { ORDERING, PLACING } from "./rules.ts";
import { BLOCK, BOX, HIDDEN } from "./style.ts";

/** The indices of `entry.content` in the order seen, or null if that is the order they have. */
export function orderSeen(entry: Entry): number[] | null {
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
    // The sorted children take each other's places; everything else stays where it is.
    const indices = new Map(content.map((part, index) => [part, index]));
    const queue = sorted.map((child) => indices.get(child.id) ?? 0).reverse();
    const moving = new Set(queue);
    order = order.map((index) => (moving.has(index) ? (queue.pop() ?? index) : index));
  }
  return order.some((index, place) => index !== place) ? order : null;
}

function mayMove(child: Entry) {
  return (child.ruled & (ORDERING | PLACING)) !== 0;
}

function isTablePart(child: Entry) {
  return child.layout.endsWith("-group") && child.tag !== "colgroup";
}

function byRowIndex(children: Entry[]) {
  const rows = children.flatMap((row) => {
    const index = row.ruled & ORDERING && Number(attributeOf(row.element, "aria-rowindex"));
    return index > 0 ? { row, index } : [];
  });
  // The cells of one row may all carry its index.
  if (rows.every(({ index }) => index === rows[0]?.index)) return null;
  return rows.sort((a, b) => a.index - b.index).map(({ row }) => row);
}

function byOrderProperty({ children, content, computed, layout }: Entry, order: number[]) {
  const ranks = new Map<number | string | undefined, number>();
  for (const child of children) {
    if (child.ruled & ORDERING) ranks.set(child.id, Number(child.computed?.order));
  }
  const rank = (index: number) => ranks.get(content[index]) || 0;
  order.sort((a, b) => rank(a) - rank(b));
  const reversed = layout.includes("flex") && computed?.flexDirection.endsWith("reverse");
  return reversed ? order.reverse() : order;
}

/** The children that are placed by coordinates, so that only their boxes tell their order. */
function placedAmong({ layout, computed }: Entry, children: Entry[]) {
  if (children.length < 2) return [];
  const [flowing, positioned]: [Entry[], Entry[]] = [[], []];
  let shifted = layout.includes("flex") && computed?.flexWrap === "wrap-reverse";
  for (const child of children) {
    const { computed, ruled, style } = child;
    if (!computed || !(style & (BLOCK | BOX))) continue;
    const position = ruled & PLACING ? computed.position : "static";
    if (position === "absolute") positioned.push(child);
    // Where these are depends on how far the page is scrolled.
    if (/absolute|fixed|sticky/.test(position)) continue;
    flowing.push(child);
    if (ruled & PLACING) shifted ||= computed.transform !== "none" || computed.translate !== "none";
    if (ruled & ORDERING && layout.includes("grid")) {
      shifted ||= !/^(?:auto|span)/.test(computed.gridRowStart);
      shifted ||= !/^(?:auto|span)/.test(computed.gridColumnStart);
    }
  }
  // Columns of text are read one after the other, not across.
  if (shifted && flowing.length > positioned.length && computed?.columns.startsWith("auto")) {
    return flowing;
  }
  return positioned;
}

/** Line by line from the top, and along each line in the direction of writing. */
function byPosition(children: Entry[]) {
  if (children.length < 2) return [];
  const boxes = children
    .map((child) => ({ child, box: child.element.getBoundingClientRect(), line: 0 }))
    .filter(({ box }) => box.width > 0 && box.height > 0)
    .sort((a, b) => Math.round(a.box.top) - Math.round(b.box.top));
  let [first, line] = [boxes[0]?.box, 0];
  for (const item of boxes) {
    const { top, height } = item.box;
    if (first && first.bottom - top < Math.min(first.height, height) / 2) {
      [first, line] = [item.box, line + 1];
    }
    item.line = line;
  }
  const rightToLeft = children[0]?.computed?.direction === "rtl";
  const start = (box: DOMRect) => Math.round(rightToLeft ? -box.right : box.left);
  boxes.sort((a, b) => a.line - b.line || start(a.box) - start(b.box));
  return boxes.map(({ child }) => child);
}
