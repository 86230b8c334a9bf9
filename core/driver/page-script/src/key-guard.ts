// Lets the core send a run of keys at once. The page then has no time between them, so at the first
// sign that it wanted some, the rest are kept from it and the core types them again one by one.

import { expectOn, inputArrival } from "./arrival.ts";
import { awaitAdvance } from "./auto-advance.ts";
import { listen } from "./changes.ts";
import { askHooks } from "./effects/ask-hooks.ts";
import { idOf } from "./entries.ts";
import { focusState } from "./fields.ts";
import { focusedElement } from "./flat-tree.ts";
import type { MoreKeys, TypedKeys } from "./generated/messages.ts";
import { pageTimers } from "./own-timers.ts";

/** Should the core vanish, the page's user gets their keys back after this many milliseconds. */
const GUARD_LIFE = 10000;

/** How much work the page had put off when the last key went down. NaN if that isn't known. */
let workAtKey = Number.NaN;
let heldBack = 0;

/** Counts timers, frame callbacks and tasks. Any of them may move the focus. */
function workPutOff() {
  return (askHooks("tasksSet", null) ?? Number.NaN) + pageTimers();
}

function isCharacter(event: Event) {
  return event.isTrusted && event instanceof KeyboardEvent && event.key !== "Shift";
}

export function watchKeys() {
  listen(window, "keydown", (event) => {
    if (isCharacter(event)) workAtKey = workPutOff();
  });
}

/**
 * Holds back every key after one that moved the focus, put off work, or took so long that it may
 * have opened a dialog.
 */
function guard(field: Element, longestKey: number, until: AbortSignal) {
  let before: { work: number; at: number } | undefined;
  const check = (event: Event) => {
    if (!isCharacter(event)) return;
    if (event.type === "keydown") {
      const now = { work: workPutOff(), at: performance.now() };
      const isReady =
        !before ||
        (focusedElement() === field && now.work === before.work && now.at - before.at < longestKey);
      if (heldBack > 0 || !isReady) heldBack++;
      before = now;
    }
    if (heldBack === 0) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  const signal = AbortSignal.any([until, AbortSignal.timeout(GUARD_LIFE)]);
  signal.addEventListener("abort", () => {
    heldBack = 0;
  });
  for (const type of ["keydown", "keyup"]) addEventListener(type, check, { capture: true, signal });
}

/** Says what has become of the keys so far, and gets ready for `more` if the focus has stayed. */
export async function afterKeys(more: MoreKeys | null): Promise<TypedKeys> {
  const wasCalm = workPutOff() === workAtKey;
  // In this order, because the arrival ends the guard.
  const keys = { heldBack, arrival: inputArrival(), guarded: false };
  const field = focusedElement();
  if (!more || !field || idOf(field) !== more.id) return keys;
  if (keys.arrival.outcome !== "arrived" || keys.heldBack > 0) return keys;
  if (more.mayAdvance) await awaitAdvance(more.id);
  if (focusedElement() !== field || !document.hasFocus()) return keys;
  const signal = expectOn("keys", field, false);
  const longestKey = wasCalm ? more.longestKey : null;
  if (longestKey !== null) guard(field, longestKey, signal);
  return { ...keys, focus: focusState(), guarded: longestKey !== null };
}
