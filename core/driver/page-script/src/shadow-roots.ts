// Finding shadow roots. Attaching one makes no mutation record, and a closed one is hidden from
// scripts, so a read lists "suspects": elements that the core then checks over the protocol.

import { changed, watchRoot } from "./changes.ts";
import { openRootOf } from "./dom.ts";
import { byId, type Entry, entryOf } from "./entries.ts";
import { shadowOf } from "./flat-tree.ts";
import { BLOCK, HIDDEN } from "./style.ts";
import { setOf } from "./word-set.ts";

/** The built-in elements that `attachShadow` accepts. */
const SHADOW_HOSTS = setOf(
  "article aside blockquote body div footer h1 h2 h3 h4 h5 h6 header main nav p section span",
);
/** Elements that may hold a closed shadow root, which only the core can see. */
export let suspects: (Node | null)[] = [];
/** The shadow roots that the last read went through. */
export let shadowRoots: ShadowRoot[] = [];
/** Custom elements that had no definition yet. */
const undefinedElements = new Set<Element>();

/** Takes in the hooks' word that the element, or one in its shadow tree, has got a root. */
export function noteAttached(host: Element) {
  changed.arrived.add(host);
  changed.content.add(host);
}

/** A custom element that has just been defined may have attached a root. */
export function noteUpgrades() {
  const upgraded = [...undefinedElements].filter((it) => !it.isConnected || it.matches(":defined"));
  for (const element of upgraded) {
    undefinedElements.delete(element);
    changed.content.add(element);
    changed.arrived.add(element);
  }
}

/** Begins a read's lists. */
export function restartRootSearch() {
  shadowRoots = [];
  suspects = [];
}

/** Lists a newly seen element as a suspect if it could hold a closed shadow root. */
export function suspectIfHost(entry: Entry) {
  const custom = entry.tag.includes("-");
  if (entry.shadow || openRootOf(entry.element)) return;
  if (custom && !entry.element.matches(":defined")) undefinedElements.add(entry.element);
  if (custom || SHADOW_HOSTS.has(entry.tag)) suspects.push(entry.element);
}

export function suspectEveryHost() {
  for (const entry of byId.values()) suspectIfHost(entry);
}

/** What the core compares with the browser's own counts, to notice a root that no hook told of. */
export function takeGrowth() {
  const addedNodes = changed.added;
  changed.added = 0;
  return { addedNodes, closedRoots: shadowRoots.filter((root) => root.mode === "closed").length };
}

/** Whether an element that could hold a shadow root has a new height since the last read. */
export function heightChanged(entry: Entry) {
  const { height, style, tag } = entry;
  if (style === HIDDEN || !(tag.includes("-") || (style & BLOCK && SHADOW_HOSTS.has(tag))))
    return false;
  entry.height = (entry.element as HTMLElement).offsetHeight;
  return entry.height !== height;
}

/** Starts reading a shadow root. */
export function enterRoot(root: ShadowRoot) {
  entryOf(root.host).shadow = root;
  changed.content.add(root.host);
  changed.arrived.add(root.host);
  changed.handlers = true;
  watchRoot(root);
  return true;
}

/** Starts reading the closed shadow roots that the core found, and says whether there were any. */
export function enterClosed(...roots: unknown[]) {
  return roots.filter((root) => root instanceof ShadowRoot && enterRoot(root)).length > 0;
}

/**
 * Hands the suspects to the core, which looks for closed roots over the protocol.
 * @param most If there are more, they are kept and none is given.
 */
export function takeSuspects(most: number) {
  if (suspects.length > most) return [];
  return suspects.splice(0).filter((node) => node instanceof Element && !shadowOf(node));
}
