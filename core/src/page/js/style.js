// How an element is drawn. The bits mirror `snapshot/dom.rs`.

const HIDDEN = 1;
const INVISIBLE = 2;
const BLOCK = 4;
const BOX = 8;
const POINTER = 16;
const SCROLLS = 32;
const KEEPS_LINES = 64;
/** @type {Record<string, number>} */
const CASES = { uppercase: 128, lowercase: 256, capitalize: 512 };
const INHERITED = POINTER | KEEPS_LINES | 128 | 256 | 512;
const BEFORE_APART = 1024;
const AFTER_APART = 2048;
const MAY_SCROLL = 4096;
const HIDES_CONTENT = 8192;

const FLOWING = new Set(["inline", "contents", "ruby", "ruby-text"]);
const POINTERS = new Set(["pointer", "grab", "move", "zoom-in"]);
const CONTENT_PARTS = /\w[\w-]*\((?:"(?:[^"\\]|\\.)*"|[^"])*?\)|"((?:[^"\\]|\\.)*)"|[\w-]+|\//gs;
/** @type {Record<string, string>} */
const QUOTES = { "open-quote": "“", "close-quote": "”" };

/**
 * Brings the entry's style up to date and says whether it changed. `display` and `visibility` are
 * always read. The rest costs five times as much, so it is read when they changed or on request.
 * @param {Entry} entry
 * @param {boolean} hidden Whether an ancestor hides it.
 * @param {boolean} thorough
 * @param {Ruled | null} ruled
 * @param {number} outer The style that it inherits, or -1 if that isn't known.
 */
function restyle(entry, hidden, thorough, ruled, outer) {
  const { style, before, after, element } = entry;
  entry.computed ??= getComputedStyle(element);
  const computed = entry.computed;
  const display = hidden ? "none" : entry.tag === "area" ? "inline" : computed.display;
  if (display === "none" || display === "") {
    entry.layout = entry.before = entry.after = "";
    entry.style = HIDDEN;
    return style !== HIDDEN;
  }
  const visible = computed.visibility === "visible";
  const layout = visible ? display : `${display} invisible`;
  if (thorough || layout !== entry.layout) {
    entry.layout = layout;
    const plain = ruled !== null && UNSTYLED.has(entry.tag);
    const inherits = plain && outer >= 0 && !ruled.lettered.has(element);
    const clips = !FLOWING.has(display) && !(plain && !ruled.clipping.has(element));
    const letters = inherits ? outer & INHERITED : textBits(computed);
    const generates = !ruled || ruled.generating.has(element);
    entry.style =
      (visible ? 0 : INVISIBLE) | letters | boxBit(display) | (clips ? clipBits(computed) : 0);
    entry.before = generates ? generated(entry, "::before", BEFORE_APART) : "";
    entry.after = generates ? generated(entry, "::after", AFTER_APART) : "";
  }
  if (entry.style & MAY_SCROLL) {
    const scrolls = scrollsOn(element, "y") || scrollsOn(element, "x");
    entry.style = scrolls ? entry.style | SCROLLS : entry.style & ~SCROLLS;
  }
  return entry.style !== style || entry.before !== before || entry.after !== after;
}

/** @param {CSSStyleDeclaration} computed */
function textBits(computed) {
  return (
    (POINTERS.has(computed.cursor) ? POINTER : 0) |
    (CASES[computed.textTransform] ?? 0) |
    (computed.whiteSpaceCollapse === "collapse" ? 0 : KEEPS_LINES)
  );
}

/** @param {string} display */
function boxBit(display) {
  if (FLOWING.has(display)) return 0;
  return display.startsWith("inline") || display === "math" ? BOX : BLOCK;
}

/** @param {CSSStyleDeclaration} computed */
function clipBits(computed) {
  return (
    (/auto|scroll/.test(computed.overflow) ? MAY_SCROLL : 0) |
    (computed.contentVisibility === "hidden" ? HIDES_CONTENT : 0)
  );
}

/**
 * The text that CSS puts before or after the element, or its alternative text if it has any.
 * @param {Entry} entry
 * @param {string} pseudo
 * @param {number} apart The bit to set if the text has a box of its own.
 */
function generated(entry, pseudo, apart) {
  const computed = getComputedStyle(entry.element, pseudo);
  const content = computed.content;
  if (content === "none" || content === "normal") return "";
  if (computed.display === "none" || computed.visibility !== "visible") return "";
  if (!FLOWING.has(computed.display)) entry.style |= apart;
  let text = "";
  for (const [part, literal] of content.matchAll(CONTENT_PARTS)) {
    if (part === "/") {
      text = "";
      entry.style |= apart;
    } else {
      text += literal?.replace(/\\([0-9a-f]{1,6}) ?|\\(.)/gis, unescapeCss) ?? QUOTES[part] ?? "";
    }
  }
  return text;
}

/**
 * @param {string} _
 * @param {string | undefined} hex
 * @param {string} character
 */
function unescapeCss(_, hex, character) {
  return hex ? String.fromCodePoint(Number.parseInt(hex, 16)) : character;
}

/**
 * Whether the element has a box that a person could see, were it scrolled to.
 * @param {Element} element
 * @returns {boolean}
 */
function isVisible(element) {
  return isDrawn(element) && boxesOf(element).length > 0;
}

/**
 * Whether nothing hides the element, whatever its size.
 * @param {Element} element
 */
function isDrawn(element) {
  const boxed = lineage(imageOf(element) ?? element).find(
    (at) => getComputedStyle(at).display !== "contents",
  );
  return Boolean(boxed?.checkVisibility()) && getComputedStyle(element).visibility === "visible";
}

/**
 * The image that an `<area>` is part of.
 * @param {Element} element
 */
function imageOf(element) {
  const map = element instanceof HTMLAreaElement && element.closest("map");
  return (map && [...document.images].find((image) => image.useMap === `#${map.name}`)) || null;
}

/**
 * The element's boxes that have an area or, if it has none, those of its content.
 * @param {Element} element
 * @returns {DOMRect[]}
 */
function boxesOf(element) {
  const solid = (/** @type {DOMRect} */ box) => box.width > 0 && box.height > 0;
  const image = imageOf(element);
  if (image) return [areaBox(/** @type {HTMLAreaElement} */ (element), image)].filter(solid);
  const own = [...element.getClientRects()].filter(solid);
  if (own.length > 0 || getComputedStyle(element).overflow !== "visible") return own;
  const range = document.createRange();
  return flatChildren(element).flatMap((node) => {
    if (node instanceof Element) return boxesOf(node);
    range.selectNode(node);
    return [...range.getClientRects()].filter(solid);
  });
}

/**
 * @param {HTMLAreaElement} area
 * @param {HTMLImageElement} image
 */
function areaBox(area, image) {
  const box = image.getBoundingClientRect();
  let numbers = (area.coords.match(/-?[\d.]+/g) ?? []).map(Number);
  const [x = 0, y = 0, radius = 0] = numbers;
  if (numbers.length < 3) return box;
  if (numbers.length === 3) numbers = [x - radius, y - radius, x + radius, y + radius];
  const xs = numbers.filter((_, index) => index % 2 === 0);
  const ys = numbers.filter((_, index) => index % 2 === 1);
  const [left, top] = [Math.min(...xs), Math.min(...ys)];
  return new DOMRect(box.x + left, box.y + top, Math.max(...xs) - left, Math.max(...ys) - top);
}
