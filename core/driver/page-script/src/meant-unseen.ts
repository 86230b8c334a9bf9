// What can't be seen and yet is there to be used or heard, so that a snapshot keeps it.

import { attributeOf, matchesSelector } from "./dom.ts";
import type { Entry } from "./entries.ts";
import { CONTROLS } from "./hit-test.ts";

const BUTTONS = "[type=button i], [type=submit i], [type=reset i], [type=image i]";
const FIELDS = `input:not([type=hidden i], ${BUTTONS}), textarea, select, [role=textbox]`;
const TYPED_IN = /^(?:text|textarea|search|email|url|tel|password|number)$/;
const USABLE = `${CONTROLS}, summary, [tabindex], [onclick], [role^=menuitem], [role=checkbox]`;
/** An offset of at least this many pixels throws text off the page; no drawer slides that far. */
const THROWN = 999;

/** A box so small that it only anchors something. */
export function isSpeck({ width, height }: DOMRect, side = 2) {
  return width <= side && height <= side;
}

/** A real field that lies under or over what the page draws in its place, or a wrapper of one. */
export function isCoveredField(element: Element, box: DOMRect, computed: CSSStyleDeclaration) {
  if (matchesSelector(element, FIELDS)) {
    const { type, labels } = element as HTMLInputElement;
    const slim = Math.min(box.width, box.height) <= 4;
    const laidOver = computed.position !== "static" || attributeOf(element, "role") !== null;
    return !TYPED_IN.test(type) || slim || laidOver || Boolean(labels?.length);
  }
  const only = element.childElementCount === 1 ? element.firstElementChild : null;
  if (!only || !matchesSelector(only, FIELDS) || element.textContent !== only.textContent) {
    return false;
  }
  return isSpeck(box, 4) || matchesSelector(only, "[type=checkbox], [type=radio], [type=file]");
}

/** Text that is shrunk to a speck, clipped away or thrown far off, and a link to skip ahead. */
export function isForScreenReaders(element: Element, box: DOMRect, computed: CSSStyleDeclaration) {
  if (isSpeck(box) && box.width > 0 && box.height > 0) return true;
  if (computed.position === "static") return false;
  if (matchesSelector(element, 'a[href^="#"]') && computed.opacity !== "0") return true;
  const scaled = computed.transform !== "none" || computed.scale !== "none";
  const shrunk = isSpeck(box) && computed.position === "absolute" && !scaled;
  const putAway = shrunk || isClippedAway(computed) || isThrown(element, box);
  // A closed menu is sometimes put away in the same manner.
  return putAway && element.querySelectorAll(CONTROLS).length <= 1;
}

/** Whether the `clip` property leaves nothing. */
export function isClippedAway(computed: CSSStyleDeclaration) {
  const { clip } = computed;
  if (clip === "auto" || !/absolute|fixed/.test(computed.position)) return false;
  const [top, right, bottom, left] = clip.slice(5).split(",").map(Number.parseFloat);
  return Number(right) - Number(left) <= 1 || Number(bottom) - Number(top) <= 1;
}

function isThrown(element: Element, box: DOMRect) {
  const declared = element.computedStyleMap();
  return ["left", "right", "top", "margin-left"].some((side) => {
    const offset = declared.get(side);
    if (!(offset instanceof CSSUnitValue) || offset.unit !== "px") return false;
    // Exactly the viewport's size or its own is a drawer's way out.
    const sizes = [innerWidth, innerHeight, box.width, box.height];
    return -offset.value >= THROWN && sizes.every((size) => Math.abs(size + offset.value) > 1);
  });
}

/** Whether it is or holds something to act on, as opposed to a tooltip's text. */
export function holdsControl({ element, computed }: Entry) {
  return (
    matchesSelector(element, USABLE) ||
    element.querySelector(USABLE) !== null ||
    computed?.cursor === "pointer" ||
    element.textContent.trim() === ""
  );
}

/** Whether it blinks, runs past or is driven by scrolling, so that it comes into sight by itself. */
export function comesAndGoes(element: Element) {
  return element.getAnimations().some(({ effect, timeline, playState }) => {
    const endless = effect?.getComputedTiming().endTime === Infinity && playState === "running";
    return endless || (timeline !== null && !(timeline instanceof DocumentTimeline));
  });
}
