// Messages that appear and go again between two results, such as a toast.

import { attributeOf } from "../dom.ts";
import { setOwnTimeout } from "../own-timers.ts";
import { isBusyText } from "./busy.ts";

/** What shows for fewer milliseconds than this is part of drawing, not a message. */
const SHORTEST_LIFE = 60;
const LONGEST_TEXT = 300;
/** More new things than this at once are content, not a message. */
const MOST_AT_ONCE = 12;
const MOST_KEPT = 30;
const LIVE_REGION = "[role=status], [role=alert], [aria-live], output";
const LISTINGS = "table, [role=grid], [role=listbox], [role=option], [role=menu], [role=tooltip]";

/** Elements to look at shortly, with how often that has been tried. */
let candidates = new Map<Element, number>();
let shown: { element: Element; text: string }[] = [];
/** Those of them that `fleetingTexts` last looked at. */
let considered = shown;

/** Takes in a change that isn't a restless one. */
export function noteForFleeting(record: MutationRecord, element: Element) {
  const { attributeName: name } = record;
  if (name !== null && !/^(class|style|hidden|open)$/.test(name)) return;
  if (candidates.size > MOST_AT_ONCE) return;
  const added = [...record.addedNodes].slice(0, MOST_AT_ONCE + 1);
  const found = name === null && record.type === "childList" ? added : [element];
  const wasEmpty = candidates.size === 0;
  for (const node of found) candidates.set(node instanceof Element ? node : element, 0);
  if (wasEmpty && candidates.size > 0) setOwnTimeout(sample, SHORTEST_LIFE);
}

function visibleText(element: Element) {
  const isSmall = (element.textContent?.length ?? 0) <= 2 * LONGEST_TEXT;
  const seen = { opacityProperty: true, visibilityProperty: true };
  if (!isSmall || !(element instanceof HTMLElement) || !element.checkVisibility(seen)) return "";
  // biome-ignore lint/performance/useDomNodeTextContent: only innerText leaves out hidden text.
  return element.innerText.replace(/\s+/g, " ").trim().slice(0, LONGEST_TEXT);
}

function sample() {
  const taken = candidates;
  candidates = new Map();
  for (const [element, tries] of taken) {
    if (!element.isConnected || element.closest(LISTINGS)) continue;
    if (taken.size > MOST_AT_ONCE && !element.closest(LIVE_REGION)) continue;
    const text = visibleText(element);
    // It may be fading in.
    if (!text && tries < 2) candidates.set(element, tries + 1);
    if (!/[\p{L}\p{N}]/u.test(text) || isBusyText(text)) continue;
    if (attributeOf(element, "aria-busy") === "true") continue;
    // A text that is being written out replaces its own beginning.
    shown = shown.filter((it) => !text.includes(it.text) || !element.contains(it.element));
    shown = [...shown.slice(1 - MOST_KEPT), { element, text }];
  }
  if (candidates.size > 0) setOwnTimeout(sample, SHORTEST_LIFE);
}

/** The messages that were shown since the last result, and are gone. */
export function fleetingTexts(): string[] {
  const gone = shown.filter(({ element, text }) => {
    const now = element.isConnected ? visibleText(element) : "";
    // Elsewhere, a text that another has replaced was only a step on the way to it.
    return now === "" || (!now.includes(text) && element.closest(LIVE_REGION));
  });
  considered = shown;
  return [...new Set(gone.map((it) => it.text))];
}

/** Forgets the messages that a result covers. */
export function forgetFleeting() {
  shown = shown.filter((it) => !considered.includes(it));
  considered = [];
}
