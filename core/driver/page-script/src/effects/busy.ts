// Signs that a page puts up while it works. Only those that came with the action count.

import { attributeOf, matchesSelector, TEXT_NODE } from "../dom.ts";
import { ancestry } from "../flat-tree.ts";
import type { BusySign } from "../generated/messages.ts";
import { action } from "./action.ts";

const DECLARED =
  '[aria-busy="true"], progress:not([value]), [role="progressbar"]:not([aria-valuenow])';
const VERBS =
  "loading|saving|searching|processing|running|connecting|uploading|sending|submitting|thinking|" +
  "generating|working|fetching|updating|deleting|waiting|computing|calculating|checking|signing|" +
  "logging|preparing|executing|starting|typing";
/** Such as "Saving…" and "Please wait". */
const BUSY_TEXT = new RegExp(
  `^(?:(?:${VERBS})\\b.{0,30}(?:…|\\.\\.\\.)|loading|please wait\\W*)$`,
  "i",
);
/** A word that means work only where it has replaced another, as "Busy" replaces "Idle". */
const BUSY_STATE = /(?:^|[\s|:_-])(?:busy|loading|running)$/i;
const NEGATED = /(?:^|[\s_-])(?:not?|non|un)[\s_-]/i;
/** In the class or the label of something that moves for ever. */
const BUSY_NAME = /spinn|load(?:er|ing)|skeleton|shimmer|busy|progress/i;
const MOST_SUSPECTS = 200;
const MOST_SEARCHED = 3000;

/** Elements that became a sign, or may have, each with when and with how to tell that it still is. */
const suspects = new Map<Element, { at: number; holds: () => boolean; certain: boolean }>();
/** Subtrees that were added, and haven't been searched yet. */
let added: Element[] = [];
let ended = false;

export function isBusyText(text: string) {
  return text.length < 50 && BUSY_TEXT.test(text.trim());
}

function suspect(element: Element, holds: () => boolean, certain = true) {
  if (suspects.size < MOST_SUSPECTS && holds()) {
    suspects.set(element, { at: performance.now(), holds, certain });
  }
}

function ownText(element: Element) {
  return element.childElementCount > 3 ? "" : (element.textContent ?? "").trim();
}

function suspectText(element: Element | null) {
  if (!element || element.closest("a, [role^=menuitem], option, script, style, textarea")) return;
  if ((element as HTMLElement).isContentEditable) return;
  suspect(element, () => isBusyText(ownText(element)));
}

/** Takes in one of the action's changes. */
export function noteForBusySigns(record: MutationRecord, element: Element) {
  const { attributeName: name, oldValue } = record;
  if (name === null) {
    if (added.length < MOST_SUSPECTS) {
      added.push(...[...record.addedNodes].slice(0, 50).filter((it) => it instanceof Element));
    }
    if (element.firstElementChild && element.childNodes.length > 4) return;
    suspectText(element);
    const replaced = oldValue ?? record.removedNodes[0]?.nodeValue;
    if (replaced && !BUSY_STATE.test(replaced)) {
      suspect(element, () => ownText(element).length < 50 && isBusyState(ownText(element)));
    }
  } else if (name === "class" || name.startsWith("data-")) {
    const words = (value: string | null) => (value ?? "").split(/\s+/).filter(isBusyState);
    const before = words(oldValue);
    const gained = () => words(attributeOf(element, name)).filter((it) => !before.includes(it));
    // Such a class also marks a server or a job that is meant to go on running.
    const mayStay = name === "class" && gained().every((it) => /running$/i.test(it));
    suspect(element, () => gained().length > 0, !mayStay);
  }
  if (name === "aria-busy" || name === "value" || name === "aria-valuenow") {
    suspect(element, () => isDeclared(element));
  } else if (name === "hidden" || name === "style" || name === "class" || name === "open") {
    if (added.length < MOST_SUSPECTS && element.childElementCount < 5) revealed(element, record);
  }
}

/** A progress bar that is always there draws nothing while it rests. */
function isDeclared(element: Element) {
  if (!matchesSelector(element, DECLARED)) return false;
  if (matchesSelector(element, '[aria-busy="true"], progress')) return true;
  const { backgroundColor, backgroundImage } = getComputedStyle(element);
  const isPainted = backgroundColor !== "rgba(0, 0, 0, 0)" || backgroundImage !== "none";
  const moves = element.getAnimations({ subtree: true }).length > 0;
  return (
    isPainted || moves || ownText(element) !== "" || element.querySelector("img, svg") !== null
  );
}

function isBusyState(word: string) {
  return BUSY_STATE.test(word) && !NEGATED.test(word);
}

/** A sign that is always in the page appears when it is no longer hidden. */
function revealed(element: Element, { attributeName, oldValue }: MutationRecord) {
  const wasHidden =
    attributeName === "hidden" ||
    attributeName === "open" ||
    /none|hid|invisible/.test(oldValue ?? "");
  if (wasHidden) added.push(element);
}

function search(root: Element) {
  for (const element of [root, ...root.querySelectorAll(DECLARED)]) {
    suspect(element, () => isDeclared(element));
  }
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  for (let count = 0; count < MOST_SEARCHED && walker.nextNode(); count++) {
    const { currentNode: node } = walker;
    if (node.nodeType === TEXT_NODE && isBusyText(node.nodeValue ?? "")) {
      suspectText(node.parentElement);
    }
  }
}

/** A list's "loading more" row is always there, below what can be seen. */
function isInSight(element: Element) {
  if (!element.checkVisibility({ opacityProperty: true, visibilityProperty: true })) return false;
  const { width, height, top, bottom, left, right } = element.getBoundingClientRect();
  return width * height > 0 && bottom > 0 && top < innerHeight && right > 0 && left < innerWidth;
}

function signOf(element: Element, certain: boolean, otherwise: string): BusySign {
  const words = attributeOf(element, "aria-label") ?? ownText(element);
  return { certain, what: words && words.length < 50 ? words : undefined, kind: otherwise };
}

/** An animation with no end is a spinner, a skeleton, a text cursor or an ornament. */
function movingSign(animation: Animation): BusySign | null {
  const { effect, startTime, playState } = animation;
  if (!(effect instanceof KeyframeEffect) || !effect.target || playState !== "running") return null;
  if (effect.getComputedTiming().endTime !== Infinity) return null;
  if (Number(startTime ?? Infinity) < action.began || !isInSight(effect.target)) return null;
  if (effect.target.getBoundingClientRect().width < 4) return null;
  const names = ancestry(effect.target)
    .slice(0, 3)
    .map((it) => `${attributeOf(it, "class")} ${attributeOf(it, "aria-label")}`);
  const turns = effect.getKeyframes().some((it) => it.rotate || /rotate/.test(`${it.transform}`));
  const certain = BUSY_NAME.test(names.join()) || (turns && !action.isLoad);
  if (action.isLoad && !certain && !turns) return null;
  return signOf(effect.target, certain, turns ? "spinner" : "animated placeholder");
}

export function busySigns(animations: Animation[]): BusySign[] {
  // The script starts some way into the load, so it hasn't seen all that the load added.
  if (action.isLoad && document.body) added = [document.body];
  for (const root of added.splice(0)) if (root.isConnected) search(root);
  const signs = animations.flatMap((it) => movingSign(it) ?? []);
  for (const [element, { at, holds, certain }] of suspects) {
    if (!element.isConnected || !holds()) {
      suspects.delete(element);
      ended ||= at >= action.began;
    } else if (at >= action.began && isInSight(element)) {
      signs.push(signOf(element, certain, "busy sign"));
    }
  }
  const control = action.target?.closest(':disabled, [aria-disabled="true"]');
  if (control?.isConnected) signs.push(signOf(control, false, "disabled control"));
  return signs.slice(0, 5);
}

/** Whether a sign has come and gone since the action began. */
export function hasBusySignEnded() {
  return ended;
}

export function forgetBusySigns(keepEarlier: boolean) {
  ended = false;
  added = [];
  if (!keepEarlier) suspects.clear();
}
