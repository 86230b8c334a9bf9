// How an element is drawn, as bits. They mirror `style` in the snapshot crate's `dom.rs`.

import type { Entry } from "./entries.ts";
import { scrollsOn } from "./overflow.ts";
import { type RuleMatches, UNSTYLED } from "./rules.ts";

export const HIDDEN = 1;
const INVISIBLE = 2;
export const BLOCK = 4;
const BOX = 8;
const POINTER = 16;
export const SCROLLS = 32;
const KEEPS_LINES = 64;
const CASES: Record<string, number> = { uppercase: 128, lowercase: 256, capitalize: 512 };
const INHERITED = POINTER | KEEPS_LINES | 128 | 256 | 512;
const BEFORE_APART = 1024;
const AFTER_APART = 2048;
const MAY_SCROLL = 4096;
export const HIDES_CONTENT = 8192;

/** The values of `display` that run on with the text around them. */
export const FLOWING = new Set(["inline", "contents", "ruby", "ruby-text"]);
const POINTERS = new Set(["pointer", "grab", "move", "zoom-in"]);
const CONTENT_PARTS = /\w[\w-]*\((?:"(?:[^"\\]|\\.)*"|[^"])*?\)|"((?:[^"\\]|\\.)*)"|[\w-]+|\//gs;
const QUOTES: Record<string, string> = { "open-quote": "“", "close-quote": "”" };

/**
 * Brings the entry's style up to date and says whether it changed. `display` and `visibility` are
 * always read. The rest costs five times as much, so it is read when they changed or on request.
 * @param hidden Whether an ancestor hides it.
 * @param outer The style that it inherits, or -1 if that isn't known.
 */
export function restyle(
  entry: Entry,
  hidden: boolean,
  thorough: boolean,
  matched: RuleMatches | null,
  outer: number,
) {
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
    const unstyled = matched !== null && UNSTYLED.has(entry.tag);
    const inherits = unstyled && outer >= 0 && !matched.textStyled.has(element);
    const clips = !FLOWING.has(display) && !(unstyled && !matched.clipping.has(element));
    const text = inherits ? outer & INHERITED : textBits(computed);
    const generates = !matched || matched.generating.has(element);
    entry.style =
      (visible ? 0 : INVISIBLE) | text | boxBit(display) | (clips ? clipBits(computed) : 0);
    entry.before = generates ? generatedText(entry, "::before", BEFORE_APART) : "";
    entry.after = generates ? generatedText(entry, "::after", AFTER_APART) : "";
  }
  if (entry.style & MAY_SCROLL) {
    const scrolls = scrollsOn(element, "y") || scrollsOn(element, "x");
    entry.style = scrolls ? entry.style | SCROLLS : entry.style & ~SCROLLS;
  }
  return entry.style !== style || entry.before !== before || entry.after !== after;
}

/** The bits that children inherit: cursor, case and white space. */
function textBits(computed: CSSStyleDeclaration) {
  return (
    (POINTERS.has(computed.cursor) ? POINTER : 0) |
    (CASES[computed.textTransform] ?? 0) |
    (computed.whiteSpaceCollapse === "collapse" ? 0 : KEEPS_LINES)
  );
}

function boxBit(display: string) {
  if (FLOWING.has(display)) return 0;
  return display.startsWith("inline") || display === "math" ? BOX : BLOCK;
}

function clipBits(computed: CSSStyleDeclaration) {
  return (
    (/auto|scroll/.test(computed.overflow) ? MAY_SCROLL : 0) |
    (computed.contentVisibility === "hidden" ? HIDES_CONTENT : 0)
  );
}

/**
 * The text that CSS puts before or after the element, or its alternative text if it has any.
 * @param apart The bit to set if the text has a box of its own.
 */
function generatedText(entry: Entry, pseudo: string, apart: number) {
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

function unescapeCss(_: string, hex: string | undefined, character: string) {
  return hex ? String.fromCodePoint(Number.parseInt(hex, 16)) : character;
}
