// Questions about the page that change nothing.

/**
 * The ids of the elements that a CSS selector or an XPath matches, or why it is malformed.
 * @param {"css" | "xpath"} kind
 * @param {string} query
 * @param {number} most How many ids to give.
 */
function findAll(kind, query, most) {
  try {
    const found = kind === "css" ? [...document.querySelectorAll(query)] : byXpath(query);
    return { count: found.length, ids: found.slice(0, most).map(idOf) };
  } catch (error) {
    return { count: 0, ids: [], malformed: String(error).replace(/^.*?'Document': /, "") };
  }
}

/** @param {string} query */
function byXpath(query) {
  const result = document.evaluate(query, document, null, XPathResult.ORDERED_NODE_SNAPSHOT_TYPE);
  const nodes = Array.from({ length: result.snapshotLength }, (_, at) => result.snapshotItem(at));
  const owner = (/** @type {Node | null} */ node) =>
    node instanceof Element ? node : node instanceof Attr ? node.ownerElement : node?.parentElement;
  return [...new Set(nodes.flatMap((node) => owner(node) ?? []))];
}

/** @param {number} id */
function xpathOf(id) {
  let path = "";
  for (let at = elementOf(id); at instanceof Element; at = parentOf(at)) {
    const twins = [...parentOf(at).childNodes].filter((node) => node.nodeName === at.nodeName);
    const name = at instanceof HTMLElement ? tagOf(at) : `*[name()='${tagOf(at)}']`;
    path = `/${name}[${twins.indexOf(at) + 1}]${path}`;
    // XPath stops at a shadow root, so the host is the nearest that it can name.
    if (parentOf(at) instanceof ShadowRoot) return xpathOf(idOf(parentOf(at).host));
  }
  return path;
}

/** The ids of the elements that are in the viewport and not clipped away by a scrolling box. */
function inView() {
  const viewport = new DOMRect(0, 0, innerWidth, innerHeight);
  const root = document.documentElement;
  const ids = [];
  /** @type {[Entry, DOMRect, boolean][]} */
  const stack = root ? [[entryOf(root), viewport, true]] : [];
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

/**
 * @param {DOMRect} a
 * @param {DOMRect} b
 */
function overlap(a, b) {
  const [x, y] = [Math.max(a.left, b.left), Math.max(a.top, b.top)];
  const [width, height] = [Math.min(a.right, b.right) - x, Math.min(a.bottom, b.bottom) - y];
  return width > 0 && height > 0 ? new DOMRect(x, y, width, height) : null;
}

/** @param {number} id */
function inspect(id) {
  const element = elementOf(id);
  const { x, y, width, height } = element.getBoundingClientRect();
  const toggle = toggleOf(element);
  return {
    visible: isVisible(element),
    enabled: !isDisabled(element),
    checked: toggle && isChecked(toggle),
    radio: Boolean(toggle?.matches("[type=radio i], [role$=radio]")),
    value: shownValue(fieldOf(element)),
    box: { x, y, width, height },
  };
}

/**
 * The element's inner HTML, or the whole document's, without any password.
 * @param {number | null} id
 */
function htmlOf(id) {
  const element = id === null ? document.documentElement : elementOf(id);
  const fields = (/** @type {Element} */ root) => [...root.querySelectorAll("input[value]")];
  const secret = fields(element).map(isSecret);
  if (!secret.includes(true)) return id === null ? element.outerHTML : element.innerHTML;
  // A document without a window loads nothing and upgrades nothing.
  const copy = document.implementation.createHTMLDocument().importNode(element, true);
  fields(copy).forEach((field, index) => {
    if (secret[index]) field.removeAttribute("value");
  });
  return id === null ? copy.outerHTML : copy.innerHTML;
}

/** @param {string[]} addresses */
function absolute(addresses) {
  return addresses.map((address) => URL.parse(address, document.baseURI)?.href ?? address);
}

function pageTitle() {
  return document.title;
}

/**
 * Whether two elements are items of one kind, the second at least `side` pixels each way.
 * @param {number} id
 * @param {number} otherId
 * @param {number} side
 */
function isAlike(id, otherId, side) {
  const [one, other] = [elementOf(id), elementOf(otherId)];
  const { width, height } = other.getBoundingClientRect();
  const kind = (/** @type {Element} */ it) => `${tagOf(it)} ${it.classList[0]}`;
  return kind(one) === kind(other) && Math.min(width, height) >= side;
}
