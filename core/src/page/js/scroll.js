// Which box scrolls, and how far it went.

/** @typedef {"x" | "y"} Axis */

/** @type {[Element, number, number][]} The boxes under the wheel, and where they stood. */
let wheeled = [];

function pageBox() {
  return document.scrollingElement ?? document.documentElement;
}

/**
 * Whether a person could scroll the element along `axis`.
 * @param {Element} element
 * @param {Axis} axis
 */
function scrollsOn(element, axis) {
  const overflow = (/** @type {Element} */ it) =>
    getComputedStyle(it)[axis === "y" ? "overflowY" : "overflowX"];
  const spare =
    axis === "y"
      ? element.scrollHeight - element.clientHeight
      : element.scrollWidth - element.clientWidth;
  if (spare <= 1) return false;
  // The viewport takes its overflow from the root, or failing that from the body.
  const root = document.documentElement;
  const source = overflow(root) === "visible" ? (document.body ?? root) : root;
  if (element === pageBox()) return !/hidden|clip/.test(overflow(source));
  return element !== source && /auto|scroll/.test(overflow(element));
}

/**
 * How many pixels the box can still move along `axis`, forwards or back.
 * @param {Element} box
 * @param {Axis} axis
 * @param {number} sign
 */
function room(box, axis, sign) {
  const span =
    axis === "y" ? box.scrollHeight - box.clientHeight : box.scrollWidth - box.clientWidth;
  const at = axis === "y" ? box.scrollTop : box.scrollLeft;
  const { direction, flexDirection } = getComputedStyle(box);
  // Right-to-left and reversed boxes count from their far end, in negative numbers.
  const reversed =
    axis === "y"
      ? flexDirection === "column-reverse"
      : (direction === "rtl") !== (flexDirection === "row-reverse");
  const fromStart = at < 0 || (reversed && at === 0) ? span + at : at;
  return Math.max(0, Math.floor(sign > 0 ? span - fromStart : fromStart));
}

/**
 * The boxes that a wheel over the element may move, nearest first.
 * @param {Element | null} element
 * @param {Axis} axis
 */
function scrollersOf(element, axis) {
  const line = lineage(element);
  const fixed = line.findIndex((at) => getComputedStyle(at).position === "fixed");
  const inner = line.slice(0, fixed < 0 ? undefined : fixed + 1).filter((at) => at !== pageBox());
  return [...inner, pageBox()].filter((box) => scrollsOn(box, axis));
}

/**
 * Picks the box to scroll and a point where the wheel would move it and nothing else.
 * @param {number | null} id The box or something in it; null for the page or its largest box.
 * @param {Axis} axis
 * @param {number} sign
 */
function planScroll(id, axis, sign) {
  const box = id === null ? mainScroller(axis) : scrollersOf(elementOf(id), axis)[0];
  if (!box) return null;
  const page = box === pageBox();
  const spots = () => (page ? viewportSpots() : spotsIn(box, null));
  const takes = (/** @type {[number, number]} */ [x, y]) => {
    const hit = elementAt(x, y);
    if (hit?.matches("iframe, frame")) return false;
    return scrollersOf(hit, axis).find((it) => it === box || room(it, axis, sign) > 0) === box;
  };
  if (!page && !spots().some(takes)) box.scrollIntoView({ block: "nearest", behavior: "instant" });
  return {
    id: idOf(box),
    room: room(box, axis, sign),
    size: axis === "y" ? box.clientHeight : box.clientWidth,
    points: spots().filter(takes),
  };
}

/** @returns {[number, number][]} */
function viewportSpots() {
  return SPOTS.flatMap((y) =>
    SPOTS.map((x) => /** @type {[number, number]} */ ([innerWidth * x, innerHeight * y])),
  );
}

/** @param {Axis} axis */
function mainScroller(axis) {
  const area = (/** @type {Element} */ box) => box.clientWidth * box.clientHeight;
  const reachable = [...byId.values()]
    .filter(({ style, element }) => style & SCROLLS && scrollsOn(element, axis))
    .map((entry) => entry.element)
    .sort((a, b) => area(b) - area(a));
  const inModal = reachable.find((box) => lineage(box).some((at) => isModal(entryOf(at))));
  if (inModal) return inModal;
  if (scrollsOn(pageBox(), axis)) return pageBox();
  return reachable.find((box) => reach(box) === "above") ?? reachable[0];
}

/**
 * Remembers where the boxes around an element stand.
 * @param {number} id
 */
function markScroll(id) {
  const boxes = new Set([...lineage(elementOf(id)), pageBox()]);
  wheeled = [...boxes].map((box) => [box, box.scrollLeft, box.scrollTop]);
}

/**
 * How far the marked boxes have moved, and whether any could go further that way.
 * @param {number} dx
 * @param {number} dy
 * @param {boolean} nearest Whether only the nearest box that scrolls counts.
 */
function scrollSince(dx, dy, nearest) {
  /** @type {[Axis, number]} */
  const [axis, sign] = Math.abs(dx) > Math.abs(dy) ? ["x", dx] : ["y", dy];
  const moved = wheeled.find(([box, x, y]) => box.scrollLeft !== x || box.scrollTop !== y);
  const scrollers = wheeled.map(([box]) => box).filter((box) => scrollsOn(box, axis));
  const candidates = moved ? [moved[0]] : scrollers.slice(0, nearest ? 1 : undefined);
  return {
    x: moved ? Math.round(moved[0].scrollLeft - moved[1]) : 0,
    y: moved ? Math.round(moved[0].scrollTop - moved[2]) : 0,
    scrollable: candidates.length > 0,
    atEnd: candidates.every((box) => room(box, axis, sign) === 0),
  };
}

/**
 * For a box that the wheel can't reach.
 * @param {number} id
 * @param {number} left
 * @param {number} top
 */
function scrollByScript(id, left, top) {
  elementOf(id).scrollBy({ left, top, behavior: "instant" });
}

/** @param {number} id */
function bringIntoView(id) {
  elementOf(id).scrollIntoView({ block: "center", inline: "nearest", behavior: "instant" });
}
