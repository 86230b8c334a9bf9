// How an element is drawn, as bits. They mirror `style` in the snapshot crate's `dom.rs`.

import type { Entry } from "./entries.ts";
import { contentText } from "./generated-text.ts";
import { scrollsOn } from "./overflow.ts";
import { CLIPPING, GENERATING, TEXT_STYLING, UNSTYLED } from "./rules.ts";

export const HIDDEN = 1;
export const INVISIBLE = 2;
export const BLOCK = 4;
export const BOX = 8;
const POINTER = 16;
export const SCROLLS = 32;
const KEEPS_LINES = 64;
const CASES: Record<string, number> = { uppercase: 128, lowercase: 256, capitalize: 512 };
const INHERITED = POINTER | KEEPS_LINES | 128 | 256 | 512;
const BEFORE_APART = 1024;
const AFTER_APART = 2048;
const MAY_SCROLL = 4096;
export const HIDES_CONTENT = 8192;
/** It hides what overflows it, or scrolls. */
export const CLIPS = 1 << 14;
/** It draws a counter or a marker of its own, which `counters.ts` writes. */
export const COUNTS = 1 << 15;
/** Whatever overflows it can be scrolled to. */
export const SCROLLS_BOTH_WAYS = 1 << 16;

/** The values of `display` that run on with the text around them. */
export const FLOWING = new Set(["inline", "contents", "ruby", "ruby-text"]);
const POINTERS = new Set(["pointer", "grab", "move", "zoom-in"]);

/**
 * Brings the entry's style up to date and says whether it changed. `display` is always read.
 * The rest costs five times as much, so it is read only where a rule may give it.
 * @param hidden Whether an ancestor hides it.
 * @param ruled The kinds of style that rules may give it.
 * @param outer The style that it inherits, or -1 if that isn't known.
 */
export function restyle(entry: Entry, hidden: boolean, ruled: number, outer: number) {
  const { style, before, after, element } = entry;
  entry.computed ??= getComputedStyle(element);
  const computed = entry.computed;
  const display = hidden ? "none" : entry.tag === "area" ? "inline" : computed.display;
  if (display === "none" || display === "") {
    entry.layout = entry.before = entry.after = entry.marker = "";
    entry.style = HIDDEN;
    return style !== HIDDEN;
  }
  const unstyled = UNSTYLED.has(entry.tag);
  const inherits = unstyled && outer >= 0 && !(ruled & TEXT_STYLING);
  const visible = inherits ? !(outer & INVISIBLE) : computed.visibility === "visible";
  entry.layout = visible ? display : `${display} invisible`;
  entry.ruled = ruled;
  const clips = !FLOWING.has(display) && (!unstyled || ruled & CLIPPING);
  const text = inherits ? outer & INHERITED : textBits(computed);
  const generates = ruled & GENERATING;
  entry.style =
    (visible ? 0 : INVISIBLE) | text | boxBit(display) | (clips ? clipBits(computed) : 0);
  entry.before = generates ? generatedText(entry, "before", BEFORE_APART) : "";
  entry.after = generates ? generatedText(entry, "after", AFTER_APART) : "";
  if (generates && display.includes("list-item")) {
    if (getComputedStyle(element, "::marker").content !== "normal") entry.style |= COUNTS;
  }
  rescroll(entry);
  return entry.style !== style || entry.before !== before || entry.after !== after;
}

/** Brings up to date whether the box scrolls, which layout decides. Says whether that changed. */
export function rescroll(entry: Entry) {
  const { style, element } = entry;
  if (!(style & MAY_SCROLL)) return false;
  const scrolls = scrollsOn(element, "y") || scrollsOn(element, "x");
  entry.style = scrolls ? style | SCROLLS : style & ~SCROLLS;
  return entry.style !== style;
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

function clipBits({ overflow, contentVisibility }: CSSStyleDeclaration) {
  return (
    (overflow === "visible" ? 0 : CLIPS) |
    (/auto|scroll/.test(overflow) ? MAY_SCROLL : 0) |
    (/visible|hidden|clip/.test(overflow) ? 0 : SCROLLS_BOTH_WAYS) |
    (contentVisibility === "hidden" ? HIDES_CONTENT : 0)
  );
}

/** The bits that say what kind of box an element has, as it is now. */
export function boxTraits(computed: CSSStyleDeclaration) {
  const box = computed.display === "none" ? 0 : boxBit(computed.display);
  return box && box | clipBits(computed);
}

/**
 * The text that CSS puts before or after the element, or its alternative text if it has any.
 * @param apart The bit to set if the text has a box of its own.
 */
function generatedText(entry: Entry, part: "before" | "after", apart: number) {
  const computed = getComputedStyle(entry.element, `::${part}`);
  const content = computed.content;
  if (content === "none" || content === "normal") return "";
  if (computed.display === "none" || computed.visibility !== "visible") return "";
  const { text, alternative } = contentText(content);
  if (alternative || !FLOWING.has(computed.display)) entry.style |= apart;
  if (!/\bcounters?\(/.test(content)) return text;
  entry.style |= COUNTS;
  return entry[part];
}
