// What a CSS selector or an XPath matches, in the document or inside some of its elements.

import { isVisible } from "./boxes.ts";
import { matchesSelector } from "./dom.ts";
import { elementOf, idOf } from "./entries.ts";
import { flatChildren, shadowOf } from "./flat-tree.ts";
import type { QueryLanguage, QueryResult } from "./generated/messages.ts";

/**
 * The ids of the elements that a CSS selector or an XPath matches, or why it is malformed.
 * @param most How many ids to give.
 */
export function findAll(language: QueryLanguage, query: string, most: number): QueryResult {
  return resultOf(most, () =>
    language === "css" ? [...document.querySelectorAll(query)] : byXpath(query, document),
  );
}

/**
 * As `findAll`, among what some elements hold, shadow roots included.
 * @param ids The elements; null for the whole document.
 */
export function findInside(
  ids: number[] | null,
  language: QueryLanguage,
  query: string,
  most: number,
): QueryResult {
  const scopes = ids?.map(elementOf) ?? [document];
  const search = language === "css" ? cssInside : xpathInside;
  return resultOf(most, () => [...new Set(scopes.flatMap((scope) => search(scope, query)))]);
}

function resultOf(most: number, search: () => Element[]): QueryResult {
  let found: Element[];
  try {
    found = search();
  } catch (error) {
    return { count: 0, ids: [], malformed: String(error).replace(/^.*?'\w+': /, "") };
  }
  // Whoever asks whether any match is visible must not miss the only one that is.
  const shown = found.length > most ? found.findIndex(isVisible) : 0;
  if (shown > 0) found.unshift(...found.splice(shown, 1));
  return { count: found.length, ids: found.slice(0, most).map(idOf) };
}

function cssInside(scope: Element | Document, query: string) {
  const anchored = /^\s*>/.test(query) ? `:scope ${query}` : query;
  const own = [...scope.querySelectorAll(anchored)];
  if (anchored.includes(":scope")) return own;
  return [...drawnInside(scope).filter((it) => matchesSelector(it, query)), ...own];
}

function xpathInside(scope: Element | Document, query: string) {
  const start = /^([\s(]*)\.?\//;
  // One that names an axis, such as `..`, says for itself where it goes.
  if (!start.test(query)) return byXpath(query, scope);
  const inside = drawnInside(scope);
  const found = byXpath(query.replace(start, "$1./"), scope);
  for (const host of scope instanceof Element ? [scope, ...inside] : inside) {
    // A shadow root can't be where an XPath starts, but it can be reached from its child.
    const child = shadowOf(host)?.firstElementChild;
    if (child) found.push(...byXpath(query.replace(start, "$1../"), child));
  }
  const drawn = new Set(inside);
  const staysInside = !query.includes("|");
  return found.filter((it) => staysInside || drawn.has(it));
}

/** The elements under `scope` in the flat tree, in order. */
function drawnInside(scope: Element | Document) {
  const inside: Element[] = [];
  const stack = (scope instanceof Element ? flatChildren(scope) : [...scope.children]).reverse();
  for (let node = stack.pop(); node; node = stack.pop()) {
    if (!(node instanceof Element)) continue;
    inside.push(node);
    for (const child of flatChildren(node).reverse()) stack.push(child);
  }
  return inside;
}

function byXpath(query: string, start: Node) {
  const result = document.evaluate(query, start, null, XPathResult.ORDERED_NODE_SNAPSHOT_TYPE);
  const nodes = Array.from({ length: result.snapshotLength }, (_, at) => result.snapshotItem(at));
  const owner = (node: Node | null) =>
    node instanceof Element ? node : node instanceof Attr ? node.ownerElement : node?.parentElement;
  return [...new Set(nodes.flatMap((node) => owner(node) ?? []))];
}
