// The elements that a selector matches, kept between reads where only markup decides that.

import { changed, SCRIPTLESS } from "./changes.ts";
import { matchesSelector } from "./dom.ts";

/** With more changed subtrees than this, one query of the whole document is cheaper. */
const FEW_SUBTREES = 12;
const LITERALS = /\\.|"(?:[^"\\]|\\.)*"|:(?:is|not|where)\(|:root\b/gs;
const { querySelectorAll } = Element.prototype;

let kept = new Map<string, Set<Element>>();

/** Gives the function to match with during one read. What that read doesn't match is forgotten. */
export function startMatching() {
  const subtrees = [...changed.attributes, ...changed.arrived];
  const unknown = changed.everything || SCRIPTLESS;
  const before = unknown || subtrees.length > FEW_SUBTREES ? null : kept;
  kept = new Map();
  /** It may also give elements that matched earlier. Those are restyled when they cease to. */
  return (selector: string): Iterable<Element> => {
    // A sibling or a pseudo-class can change the answer from anywhere.
    if (/[:+~]/.test(selector.replace(LITERALS, ""))) return document.querySelectorAll(selector);
    const known = kept.get(selector);
    if (known) return known;
    const old = before?.get(selector);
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
