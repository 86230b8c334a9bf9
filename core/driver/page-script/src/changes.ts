// Notes what the page changes between reads.

import { parentOf, tagOf } from "./dom.ts";
import { byId, entryOf } from "./entries.ts";
import { refuseOtherApplication } from "./other-applications.ts";
import { noteRejection } from "./validation.ts";

/** Past this many changed elements, noting them costs more than reading everything again. */
const MOST_NOTED = 20000;
const STYLE_SOURCES = new Set(["style", "link"]);

/** Where scripts are off, as in a sandboxed frame, no callback runs: no timer and no observer. */
export const SCRIPTLESS = matchMedia("(scripting: none)").matches;

/** What has happened since the last read. */
export const changed = {
  /** Elements whose attributes, text or children changed. */
  content: new Set<Element>(),
  /** Elements whose attributes changed, with what each of those was at first. */
  attributes: new Map<Element, Map<string, string>>(),
  /** Elements that were added or moved, or got a shadow root, or finished loading. */
  arrived: new Set<Element>(),
  /** Elements that gained or lost a child element. */
  parents: new Set<Element>(),
  scrolled: new Set<Element>(),
  /** Whether an attribute such as `onclick` changed, or a shadow root was found. */
  handlers: false,
  /** Whether any box may have a new size, as when a font has loaded. */
  layout: false,
  /** Whether any text or children changed, or an attribute other than a class or a style. */
  wording: false,
  /** Whether any element's content may have changed. */
  everything: true,
  /** Whether any element's style may have changed. */
  styles: true,
  /** How many nodes were added, with all that they hold. */
  added: 0,
  /** Counts mutations and scrolls, so that a wait can tell whether the page is still at work. */
  count: 0,
  scrolledAt: -Infinity,
  /** Whether a link has asked for a download since `measureActivity` last reported. */
  download: false,
};
/** When a script last wrote each element's inline style. */
export const restyledAt = new WeakMap<Node, number>();

const observer = new MutationObserver(noteMutations);
/** Aborts when the script is taken out of the page. */
export const watching = new AbortController();
let alsoTell: (records: MutationRecord[]) => void = () => {};

function noteMutations(records: MutationRecord[]) {
  alsoTell(records);
  changed.count += records.length;
  for (const record of records) {
    // A new root element has no parent to note.
    changed.everything ||= record.target === document;
    let target = record.type === "characterData" ? parentOf(record.target) : record.target;
    if (target instanceof ShadowRoot) target = target.host;
    if (!(target instanceof Element)) continue;
    if (record.attributeName === "style") restyledAt.set(target, performance.now());
    if (record.attributeName === "type" && record.oldValue?.toLowerCase() === "password") {
      entryOf(target).secret = true;
    }
    if (changed.everything) continue;
    for (const node of record.addedNodes) {
      changed.added += sizeOf(node);
      if (node instanceof Element) changed.arrived.add(node);
    }
    changed.content.add(target);
    const name = record.attributeName;
    changed.wording ||= name !== "style" && name !== "class";
    if (name !== null) {
      const before = changed.attributes.get(target) ?? new Map<string, string>();
      if (!before.has(name)) before.set(name, record.oldValue ?? "");
      changed.attributes.set(target, before);
      changed.handlers ||= name.startsWith("on");
    }
    const nodes = name === null ? [...record.addedNodes, ...record.removedNodes] : [];
    if (nodes.some((node) => node instanceof Element)) changed.parents.add(target);
    changed.styles ||= isStyleSource(target) || nodes.some(isStyleSource);
  }
  if (changed.content.size + changed.arrived.size > MOST_NOTED) {
    forgetChanges();
    changed.everything = true;
  }
}

function sizeOf(node: Node) {
  let size = 1;
  for (const walker = document.createTreeWalker(node); walker.nextNode(); ) size++;
  return size;
}

function isStyleSource(node: Node) {
  if (!(node instanceof Element) || !STYLE_SOURCES.has(tagOf(node))) return false;
  // Applications add links that only fetch something ahead of need.
  return !(node instanceof HTMLLinkElement) || /stylesheet/i.test(node.rel);
}

export function forgetChanges() {
  changed.content.clear();
  changed.attributes.clear();
  changed.arrived.clear();
  changed.parents.clear();
  changed.scrolled.clear();
  changed.everything = changed.styles = changed.wording = changed.handlers = changed.layout = false;
}

export function watchRoot(root: Document | ShadowRoot) {
  observer.observe(root, {
    subtree: true,
    childList: true,
    characterData: true,
    attributes: true,
    attributeOldValue: true,
    characterDataOldValue: true,
  });
  // The event leaves no shadow root.
  listen(root, "invalid", noteRejection);
}

/** Adds a passive listener that `dispose` removes. */
export function listen(target: EventTarget, type: string, listener: (event: Event) => void) {
  target.addEventListener(type, listener, {
    capture: true,
    passive: true,
    signal: watching.signal,
  });
}

/** Leaves the page as it was found. */
export function dispose() {
  observer.disconnect();
  watching.abort();
  byId.clear();
}

/** Notes the mutations that the observer has not delivered yet. */
export function flushMutations() {
  noteMutations(observer.takeRecords());
}

/** @param listener Is given each batch of mutation records, in the task that made them. */
export function watchDocument(listener: typeof alsoTell) {
  alsoTell = listener;
  watchRoot(document);
  listen(window, "scroll", ({ target }) => {
    if (target instanceof Element) changed.scrolled.add(target);
    changed.count++;
    changed.scrolledAt = performance.now();
  });
  listen(window, "resize", (event) => {
    changed.styles ||= event.target === window;
  });
  for (const type of ["load", "error", "loadedmetadata"]) {
    listen(document, type, ({ target }) => {
      if (!(target instanceof Element)) return;
      changed.styles ||= isStyleSource(target);
      changed.arrived.add(target);
    });
  }
  listen(document, "fullscreenchange", () => {
    changed.styles = true;
  });
  listen(document.fonts, "loadingdone", () => {
    changed.layout = true;
  });
  window.navigation?.addEventListener("navigate", refuseOtherApplication, {
    signal: watching.signal,
  });
  listen(window.navigation ?? window, "navigate", (event) => {
    changed.download ||= typeof (event as NavigateEvent).downloadRequest === "string";
  });
}
