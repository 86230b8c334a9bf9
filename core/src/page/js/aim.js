// Whether an element can receive the pointer, and where.

const CONTROLS = "a[href], button, input, select, textarea, [role=button], [role=link]";
/** Where to try within a box, as fractions of it: the middle first. */
const SPOTS = [0.5, 0.25, 0.75, 0.05, 0.95];
/** A scroll or an inline style this recent, in milliseconds, may be part of a movement. */
const RECENT = 120;
/** @type {ScrollLogicalPosition[]} A sticky bar may cover any one of these, but rarely all. */
const ALIGNMENTS = ["center", "end", "start"];
/** Touching `top` or `parent` would leave a context in that document which outlives this frame. */
const IS_TOP = location.ancestorOrigins.length === 0;

/**
 * @typedef {object} AimOptions
 * @property {number | null} scroll Which alignment to scroll to first, if any.
 * @property {boolean} enabled Whether a disabled element is refused.
 * @property {boolean} keys Whether the input will be keys, which a field's own trim can't block.
 * @property {boolean} still Whether a moving element is refused.
 * @property {[number, number] | null} position A point in the element, in place of the best one.
 */

/**
 * Points of the viewport that reach the element, best first, or what is wrong.
 * @param {number} id
 * @param {AimOptions} options
 */
async function aim(id, options) {
  const asked = elementOf(id);
  const labels = options.keys ? [] : labelsFor(asked);
  // A styled checkbox is often hidden or tiny, and people click its label.
  const surfaces = [asked, ...labels].filter(options.keys ? isDrawn : isVisible);
  const [first] = surfaces;
  if (!first) return { problem: fits(asked, "select option") ? "option" : "hidden" };
  if (options.enabled && isDisabled(asked)) return { problem: "disabled" };
  if (lineage(asked).some((at) => fits(at, "[inert]"))) return { problem: "inert" };
  if (options.scroll !== null) {
    const block = ALIGNMENTS[options.scroll % ALIGNMENTS.length];
    const largest = surfaces.find((it) => boxesOf(it).some((box) => box.width > 2)) ?? first;
    (imageOf(largest) ?? largest).scrollIntoView({ block, inline: "center", behavior: "instant" });
  }
  if (options.still && (options.scroll !== null || mayBeMoving(first))) {
    if (!(await holdsStill(first))) return { problem: "moving" };
  }
  if (options.keys && !isVisible(first)) return { points: [] };

  const spots = surfaces.flatMap((surface) => spotsIn(surface, options.position));
  /** @type {[number, number][]} */
  const points = [];
  /** @type {[number, number][]} */
  const second = [];
  let cover = null;
  for (const [x, y] of spots) {
    const hit = elementAt(x, y);
    if (!hit) continue;
    if (reaches(hit, asked) || (options.keys && isTrim(hit, asked))) {
      // A link or button inside the element would take the click for itself.
      const line = lineage(hit);
      const inner = line.slice(
        0,
        Math.max(
          0,
          line.findIndex((at) => surfaces.includes(at)),
        ),
      );
      const taker = inner.find((at) => at !== asked && fits(at, CONTROLS));
      if (taker && options.enabled && isDisabled(taker) && fills(taker, asked)) {
        return { problem: "disabled" };
      }
      (taker && !isAllOf(taker, asked) ? second : points).push([x, y]);
      if (points.length > 0 && IS_TOP) break;
    } else {
      cover ??= coverOf(hit, asked);
    }
  }
  if (points.length + second.length > 0) return { points: [...points, ...second] };
  if (cover) return { problem: "covered", by: idOf(cover) };
  const untouchable = spots.length > 0 && getComputedStyle(asked).pointerEvents === "none";
  return { problem: untouchable ? "untouchable" : "outside" };
}

/**
 * Whether a control is all that a tab or an item of a list shows, and so does its work.
 * @param {Element} control
 * @param {Element} wrapper
 */
function isAllOf(control, wrapper) {
  const words = control.textContent.trim();
  const isItem = fits(wrapper, "li, [role=tab], [role^=menuitem], [role=option], [role=treeitem]");
  return isItem && words !== "" && words === wrapper.textContent.trim();
}

/**
 * Whether a control takes up nearly all of its wrapper, as in a web component.
 * @param {Element} control
 * @param {Element} wrapper
 */
function fills(control, wrapper) {
  const [inner, outer] = [control, wrapper].map((it) => it.getBoundingClientRect());
  return inner.width * inner.height >= 0.8 * outer.width * outer.height;
}

/**
 * @param {Element} element
 * @returns {Element[]}
 */
function labelsFor(element) {
  return element instanceof HTMLInputElement ? [...(element.labels ?? [])] : [];
}

/**
 * Whether a click that lands on `hit` is a click on `target`.
 * @param {Element | null} hit
 * @param {Element} target
 */
function reaches(hit, target) {
  const line = lineage(hit);
  if (line.includes(target)) return true;
  // A link inside a label keeps the click from the label's control.
  const taker = line.find((at) => fits(at, `${CONTROLS}, label`));
  if (taker instanceof HTMLLabelElement && taker.control === target) return true;
  if (target instanceof HTMLLabelElement && hit !== null && target.control === hit) return true;
  // A button's icon or text may let the pointer through to the button.
  return taker !== undefined && !fits(target, CONTROLS) && lineage(target).includes(taker);
}

/**
 * Whether `hit` is a placeholder, an icon or the like that belongs with the field.
 * @param {Element} hit
 * @param {Element} field
 */
function isTrim(hit, field) {
  const line = lineage(hit);
  const wrapper = lineage(field).find((at) => line.includes(at));
  if (!wrapper || wrapper === document.body || wrapper === document.documentElement) return false;
  const own = line.slice(0, line.indexOf(wrapper));
  const close = lineage(field).indexOf(wrapper) <= 3;
  // A component may keep a second, unseen field for the form's sake.
  const fields = ":is(input, textarea, select):not([type=hidden], [aria-hidden=true])";
  const snug = wrapper.querySelectorAll(fields).length <= 1;
  return close && snug && !own.some((at) => getComputedStyle(at).position === "fixed");
}

/**
 * The whole layer that `hit` is part of. An ancestor of the target is no cover: it shows through
 * where the target is clipped.
 * @param {Element} hit
 * @param {Element} target
 */
function coverOf(hit, target) {
  const around = lineage(target);
  const own = lineage(hit).filter((at) => !around.includes(at));
  return (
    own.findLast((at) => /fixed|sticky|absolute/.test(getComputedStyle(at).position)) ?? own[0]
  );
}

/**
 * @param {Element} element
 * @param {[number, number] | null} position
 * @returns {[number, number][]}
 */
function spotsIn(element, position) {
  if (position) {
    const { x, y } = element.getBoundingClientRect();
    return [[x + position[0], y + position[1]]];
  }
  let clip = new DOMRect(0, 0, innerWidth, innerHeight);
  const boxes = boxesOf(element).slice(0, 8);
  for (const ancestor of lineage(flatParent(element))) {
    if (getComputedStyle(ancestor).overflow === "visible") continue;
    const inner = overlap(clip, ancestor.getBoundingClientRect());
    // An ancestor that holds none of the element may not be clipping it; the hit test will tell.
    if (inner && boxes.some((box) => overlap(box, inner))) clip = inner;
  }
  return boxes.flatMap((whole) => {
    const box = overlap(whole, clip);
    if (!box) return [];
    return SPOTS.flatMap((down) =>
      SPOTS.map(
        (across) =>
          /** @type {[number, number]} */ ([box.x + box.width * across, box.y + box.height * down]),
      ),
    );
  });
}

/** @param {Element} element */
function mayBeMoving(element) {
  const line = lineage(element);
  const since = performance.now() - RECENT;
  note(observer.takeRecords());
  return (
    changed.scrolledAt > since ||
    line.some((at) => (restyledAt.get(at) ?? -Infinity) > since) ||
    passingAnimations().length > 0
  );
}

/** @param {Element} element */
async function holdsStill(element) {
  const place = () => JSON.stringify(element.getBoundingClientRect());
  const before = place();
  // An animation that is just starting shows no movement until its second frame.
  await nextFrame();
  await nextFrame();
  return place() === before;
}

/**
 * Maps points of a frame's viewport into this document's, and keeps those that reach the frame.
 * @param {number} id The frame's element.
 * @param {[number, number][]} points
 * @param {boolean} still Whether a moving frame is refused.
 * @param {boolean} scrolled Whether the frame's content has just been scrolled to.
 */
async function throughFrame(id, points, still, scrolled) {
  const frame = elementOf(id);
  // A scroll that starts in another process reaches this one a little later.
  if (scrolled || (still && mayBeMoving(frame))) {
    if (!(await holdsStill(frame))) return { problem: "moving" };
  }
  const { x, y, scale } = frameOrigin(id);
  const mapped = points.map(([px, py]) => ({ x: x + px * scale, y: y + py * scale }));
  const hits = mapped.map((point) => elementAt(point.x, point.y));
  const open = mapped.filter((_, index) => hits[index] === frame);
  if (open.length > 0 || points.length === 0) return { points: open.map((it) => [it.x, it.y]) };
  if (!isVisible(frame)) return { problem: "hidden" };
  const cover = hits.flatMap((hit) => (hit && coverOf(hit, frame)) ?? [])[0];
  return cover ? { problem: "covered", by: idOf(cover) } : { problem: "outside" };
}

/**
 * Where a frame's viewport starts in this document's, and how much it is scaled.
 * @param {number} id
 */
function frameOrigin(id) {
  const frame = /** @type {HTMLElement} */ (elementOf(id));
  const box = frame.getBoundingClientRect();
  const computed = getComputedStyle(frame);
  const exact = frame.offsetWidth === 0 || Math.abs(box.width - frame.offsetWidth) < 1;
  const scale = exact ? 1 : box.width / frame.offsetWidth;
  return {
    x: box.x + (frame.clientLeft + Number.parseFloat(computed.paddingLeft)) * scale,
    y: box.y + (frame.clientTop + Number.parseFloat(computed.paddingTop)) * scale,
    scale,
  };
}

/**
 * The element at a point, or null if the point is outside the viewport.
 * @param {number} x
 * @param {number} y
 */
function idAt(x, y) {
  const inside = x >= 0 && y >= 0 && x < innerWidth && y < innerHeight;
  const hit = elementAt(x, y) ?? (inside ? document.documentElement : null);
  return hit && idOf(hit);
}

function viewportSize() {
  return [innerWidth, innerHeight];
}

function isHovered() {
  return document.documentElement.matches(":hover");
}
