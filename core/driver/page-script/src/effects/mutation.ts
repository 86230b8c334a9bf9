// What one mutation record did, in the terms that tell a clock from a reply.

import { attributeOf, matchesSelector, nodeTypeOf, parentOf, TEXT_NODE } from "../dom.ts";
import type { Change } from "../hooks/protocol.ts";

const CONTENT =
  "input, textarea, select, button, a, img, iframe, canvas, slot, [aria-label], [title]";

/** The element whose attributes, text or children the record changed. */
export function changedElement(record: MutationRecord): Element | null {
  const target = record.type === "characterData" ? parentOf(record.target) : record.target;
  if (target instanceof ShadowRoot) return target.host;
  return target instanceof Element ? target : null;
}

/** Whether it only rewrote text or an attribute, and so added and removed no element. */
export function isRewrite({ addedNodes, removedNodes }: MutationRecord) {
  return [...addedNodes, ...removedNodes].every((node) => nodeTypeOf(node) === TEXT_NODE);
}

/** Whether the node is, or holds, text or a control. A cursor, a ripple and a scroll bar don't. */
export function hasContent(node: Node) {
  const walker = document.createTreeWalker(node, NodeFilter.SHOW_ELEMENT | NodeFilter.SHOW_TEXT);
  for (let at: Node | null = node; at; at = walker.nextNode()) {
    if (
      at instanceof Element ? at.shadowRoot || matchesSelector(at, CONTENT) : at.nodeValue?.trim()
    ) {
      return true;
    }
  }
  return false;
}

/** Whether a snapshot could show the change. */
export function mayShow(record: MutationRecord) {
  const { type, target, attributeName: name, oldValue, addedNodes, removedNodes } = record;
  if (type === "childList") return [...addedNodes, ...removedNodes].some(hasContent);
  if (name === null) return true;
  if (attributeOf(target as Element, name) === oldValue) return false;
  return name === "style" || name === "class" ? hasContent(target) : !name.startsWith("data-");
}

export function changeOf(records: MutationRecord[]): Change {
  return { growth: growthOf(records), isTick: records.every(isRewrite) && records.some(counts) };
}

/** Whether it changed the numbers in a text, and nothing else. */
function counts({ type, target, oldValue, addedNodes, removedNodes }: MutationRecord) {
  const textOf = (nodes: NodeList) => [...nodes].map((node) => node.nodeValue).join("");
  const [was, is] =
    type === "characterData"
      ? [oldValue ?? "", target.nodeValue ?? ""]
      : [textOf(removedNodes), textOf(addedNodes)];
  return was !== is && was.replace(/\d+/g, "") === is.replace(/\d+/g, "");
}

/** How many characters the records added. Progress towards an end counts as adding one. */
function growthOf(records: MutationRecord[]) {
  const length = (nodes: NodeList) =>
    [...nodes].reduce((sum, node) => sum + (node.textContent?.length ?? 0), 0);
  let growth = 0;
  for (const record of records) {
    const { type, target, oldValue, attributeName } = record;
    if (type === "childList") growth += length(record.addedNodes) - length(record.removedNodes);
    if (type === "characterData") growth += (target as Text).length - (oldValue?.length ?? 0);
    const isProgress = target instanceof HTMLProgressElement || attributeName === "aria-valuenow";
    const now = isProgress && attributeName && (target as Element).getAttribute(attributeName);
    if (now && Number(now) > Number(oldValue)) growth++;
  }
  return growth;
}
