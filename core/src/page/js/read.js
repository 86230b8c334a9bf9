// One read: finds what differs from what the core has, and sends only that.

/** A change restyles its neighbours too. This many elements around it are read thoroughly. */
const NEIGHBOURHOOD = 1000;
const SHADOW_HOSTS = setOf(
  "article aside blockquote body div footer h1 h2 h3 h4 h5 h6 header main nav p section span",
);

let pass = 0;
let sheetCount = 0;
/** @type {Element[]} What was hovered, focused or the URL's target at the last read. */
let highlighted = [];
/** @type {Element[]} Elements that may hold a closed shadow root, which only the core can see. */
let suspects = [];
/** @type {ShadowRoot[]} Those that the last read went through. */
let shadowRoots = [];
/** @type {Set<Element>} Custom elements that had no definition yet. */
const undefinedElements = new Set();

/**
 * @param {number} have The last read that the core received. If one was lost, it gets everything.
 * @param {[number, number][]} refs Refs given out since, which stay with their elements from now.
 */
function read(have, refs) {
  for (const [id, ref] of refs) {
    const entry = byId.get(id);
    if (entry) entry.ref = ref;
  }
  note(observer.takeRecords());
  const whole = have !== pass || pass === 0;
  const everything = whole || changed.everything || SCRIPTLESS;
  const root = document.documentElement && entryOf(document.documentElement);
  const zones = restyledZones();
  /** @type {string[]} */
  const sent = [];
  /** @type {[number, number][]} */
  const returning = [];
  /** @type {Element[]} */
  const modals = [];
  pass++;
  shadowRoots = [];
  suspects = [...undefinedElements].filter((it) => !it.isConnected || it.matches(":defined"));
  for (const element of suspects) undefinedElements.delete(element);

  const allOver = root && (everything || zones.has(root.element));
  const ruled = allOver ? askRules(document.getElementsByTagName("*").length) : null;
  const stack = root
    ? [{ entry: root, hidden: false, inZone: everything, rules: ruled, outer: -1 }]
    : [];
  for (let next = stack.pop(); next; next = stack.pop()) {
    const { entry, hidden, inZone, outer } = next;
    const { element } = entry;
    const fresh = whole || entry.sent === "";
    const thorough = inZone || fresh || zones.has(element);
    entry.pass = pass;
    if (fresh) meet(entry);
    const open = entry.shadow ? null : openRootOf(element);
    const opened = open && enter(open);
    if (entry.shadow) shadowRoots.push(entry.shadow);
    const wasHidden = entry.style === HIDDEN;
    // A shadow tree has rules of its own, which reach its host and what is slotted into it.
    const rules = entry.shadow ? null : next.rules;
    const restyled = restyle(entry, hidden, thorough, rules, outer);
    // A closed shadow root comes with no mutation record. It shows by taking the style from its
    // host's children or, where there are none, by changing the host's height.
    if (!fresh && !hidden && !wasHidden && entry.style === HIDDEN && !entry.computed?.display) {
      suspects.push(parentOf(element));
    }
    if (everything || fresh || opened || restyled || entry.live || changed.content.has(element)) {
      const facts = describe(entry);
      if (fresh && entry.ref) returning.push([entry.id, entry.ref]);
      if (fresh || facts !== entry.sent) sent.push(facts);
      entry.sent = facts;
    }
    if (entry.children.length === 0 && !entry.shadow && resized(entry) && !fresh) {
      suspects.push(element);
    }
    const hides = (entry.style & (HIDDEN | HIDES_CONTENT)) !== 0;
    if (!hides && isModal(entry)) modals.push(element);
    const folded = entry.tag === "details" && !element.hasAttribute("open");
    const summary = folded ? entry.children.find((child) => child.tag === "summary") : null;
    for (let index = entry.children.length - 1; index >= 0; index--) {
      const child = /** @type {Entry} */ (entry.children[index]);
      const hidden = hides || (folded && child !== summary);
      // What a `<details>` holds inherits from a box inside it, which only the browser sees.
      const through = entry.tag === "details" && child.tag !== "summary";
      stack.push({
        entry: child,
        hidden,
        inZone: thorough,
        rules,
        outer: through ? -1 : entry.style,
      });
    }
  }
  forgetChanges();

  const head = JSON.stringify({
    pass,
    whole,
    root: root?.id ?? 0,
    removed: sweep(),
    returning,
    behind: behind(modals).map((element) => entryOf(element).id),
    suspects: suspects.length,
    title: document.title,
  });
  return `${head.slice(0, -1)},"elements":[${sent.join()}]}`;
}

/** @param {Entry} entry */
function meet(entry) {
  const custom = entry.tag.includes("-");
  byId.set(entry.id, entry);
  if (entry.shadow || openRootOf(entry.element)) return;
  if (custom && !entry.element.matches(":defined")) undefinedElements.add(entry.element);
  if (custom || SHADOW_HOSTS.has(entry.tag)) suspects.push(entry.element);
}

/** @param {Entry} entry */
function resized(entry) {
  const { height, style, tag } = entry;
  if (style === HIDDEN || !(tag.includes("-") || (style & BLOCK && SHADOW_HOSTS.has(tag))))
    return false;
  entry.height = /** @type {HTMLElement} */ (entry.element).offsetHeight;
  return entry.height !== height;
}

/** Forgets the elements that this read didn't reach, and gives the ids that the core still has. */
function sweep() {
  const removed = [];
  for (const entry of byId.values()) {
    if (entry.pass === pass) continue;
    if (entry.sent) removed.push(entry.id);
    entry.sent = "";
    entry.children = [];
    if (!entry.element.isConnected) byId.delete(entry.id);
  }
  return removed;
}

/** The elements under which style is read thoroughly this time. */
function restyledZones() {
  const root = document.documentElement;
  const sheets = document.styleSheets.length + document.adoptedStyleSheets.length;
  const hovered = [...document.querySelectorAll(":hover")].pop() ?? null;
  const now = [hovered, focusedElement(), document.querySelector(":target")].flatMap(
    (e) => e ?? [],
  );
  const centres = [...changed.content, ...now, ...highlighted];
  const small = (/** @type {Element} */ it) => it.getElementsByTagName("*").length <= NEIGHBOURHOOD;
  const all = !root || changed.styles || sheets !== sheetCount || small(root);
  sheetCount = sheets;
  highlighted = now;
  if (all || centres.length > NEIGHBOURHOOD) return new Set([root]);
  const zones = new Set(changed.attributes);
  for (const centre of centres) {
    let zone = null;
    for (const ancestor of lineage(/** @type {Element} */ (centre))) {
      if (!small(ancestor)) break;
      zone = ancestor;
    }
    if (zone) zones.add(zone);
  }
  return zones;
}

/**
 * Starts reading a shadow root.
 * @param {ShadowRoot} root
 */
function enter(root) {
  entryOf(root.host).shadow = root;
  changed.content.add(root.host);
  changed.attributes.add(root.host);
  watch(root);
  return true;
}

/** @param {...unknown} roots Closed shadow roots that the core found. */
function enterClosed(...roots) {
  return roots.filter((root) => root instanceof ShadowRoot && enter(root)).length > 0;
}

function takeSuspects() {
  return suspects.splice(0).filter((node) => node instanceof Element && !shadowOf(node));
}

/**
 * The id of each node that is an element of this document, else 0.
 * @param {...unknown} nodes
 */
function identify(...nodes) {
  return nodes.map((it) => (it instanceof Element && it.ownerDocument === home ? idOf(it) : 0));
}
