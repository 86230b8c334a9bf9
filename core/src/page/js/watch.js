// Notes what the page changes between reads.

/** Past this many changed elements, noting them costs more than reading everything again. */
const MOST_NOTED = 20000;
const STYLE_SOURCES = new Set(["style", "link"]);

/** Where scripts are off, as in a sandboxed frame, no callback runs: no timer and no observer. */
const SCRIPTLESS = matchMedia("(scripting: none)").matches;

const changed = {
  /** @type {Set<Node>} Elements whose attributes, text or children changed. */
  content: new Set(),
  /** @type {Set<Node>} Elements whose attributes changed, which may restyle all that they hold. */
  attributes: new Set(),
  /** Whether any element's content may have changed. */
  everything: true,
  /** Whether any element's style may have changed. */
  styles: true,
  /** Counts mutations and scrolls, so that a wait can tell whether the page is still at work. */
  count: 0,
  scrolledAt: -Infinity,
  /** Whether a link has asked for a download since the last pulse. */
  download: false,
};
/** @type {WeakMap<Node, number>} When a script last wrote each element's inline style. */
const restyledAt = new WeakMap();

const observer = new MutationObserver(note);
const watching = new AbortController();

/** @param {MutationRecord[]} records */
function note(records) {
  changed.count += records.length;
  for (const record of records) {
    let target = record.type === "characterData" ? parentOf(record.target) : record.target;
    if (target instanceof ShadowRoot) target = target.host;
    if (!(target instanceof Element)) continue;
    if (record.attributeName === "style") restyledAt.set(target, performance.now());
    if (record.attributeName === "type" && record.oldValue?.toLowerCase() === "password") {
      entryOf(target).secret = true;
    }
    if (changed.everything) continue;
    changed.content.add(target);
    if (record.type === "attributes") changed.attributes.add(target);
    changed.styles ||= [target, ...record.addedNodes, ...record.removedNodes].some(isStyleSource);
  }
  if (changed.content.size > MOST_NOTED) {
    forgetChanges();
    changed.everything = true;
  }
}

/** @param {Node} node */
function isStyleSource(node) {
  return node instanceof Element && STYLE_SOURCES.has(tagOf(node));
}

function forgetChanges() {
  changed.content.clear();
  changed.attributes.clear();
  changed.everything = changed.styles = false;
}

/** @param {Document | ShadowRoot} root */
function watch(root) {
  observer.observe(root, {
    subtree: true,
    childList: true,
    characterData: true,
    attributes: true,
    attributeOldValue: true,
  });
}

/**
 * @param {EventTarget} target
 * @param {string} type
 * @param {(event: Event) => void} listener
 */
function listen(target, type, listener) {
  target.addEventListener(type, listener, {
    capture: true,
    passive: true,
    signal: watching.signal,
  });
}

/** Leaves the page as it was found. */
function dispose() {
  observer.disconnect();
  watching.abort();
  byId.clear();
}

watch(document);
listen(window, "scroll", () => {
  changed.count++;
  changed.scrolledAt = performance.now();
});
listen(window, "resize", (event) => {
  changed.styles ||= event.target === window;
});
listen(document, "load", (event) => {
  changed.styles ||= event.target instanceof Node && isStyleSource(event.target);
});
listen(/** @type {any} */ (window).navigation ?? window, "navigate", (event) => {
  changed.download ||= typeof (/** @type {any} */ (event).downloadRequest) === "string";
});
