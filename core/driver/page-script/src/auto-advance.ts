// Fields that hand the focus on when they are full, as the boxes of a one-time code do. Many do it
// a frame or a timer later, and a key that comes sooner is lost.

import { nextFrame } from "./animation.ts";
import { SCRIPTLESS } from "./changes.ts";
import { elementOf } from "./entries.ts";
import { ancestry, focusedElement } from "./flat-tree.ts";

/** How many milliseconds a full field gets to pass the focus on, and one that only may be full. */
const WHEN_FULL = 400;
const WHEN_UNSURE = 150;
/** A part of a code is at most this many pixels wide, and holds at most this many characters. */
const PART_WIDTH = 100;
const PART_LENGTH = 4;

/** The field that last kept the focus, with what it held. It isn't waited for again. */
let stayed: [field: Element, value: string] | null = null;

/** How many more characters fit. Null if there is no limit. */
export function roomIn(field: Element) {
  if (!(field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement)) return null;
  const selected = (field.selectionEnd ?? 0) - (field.selectionStart ?? 0);
  return field.maxLength < 0 ? null : Math.max(0, field.maxLength - field.value.length + selected);
}

/** Whether the field is one of a row of small boxes, whose script may keep each to a length. */
export function isPartOfCode(field: Element) {
  if (!(field instanceof HTMLInputElement) || field.value.length > PART_LENGTH) return false;
  const { width, top } = field.getBoundingClientRect();
  const isBeside = (other: Element) => other !== field && other.getBoundingClientRect().top === top;
  return (
    width <= PART_WIDTH &&
    ancestry(field)
      .slice(1, 4)
      .some((around) => [...around.querySelectorAll("input")].slice(0, 20).some(isBeside))
  );
}

/** Gives a field that was just typed in the time to pass the focus on, if it looks about to. */
export async function awaitAdvance(id: number) {
  const field = elementOf(id);
  if (SCRIPTLESS || !(field instanceof HTMLInputElement)) return;
  if (stayed?.[0] === field && stayed[1] === field.value) return;
  const patience = roomIn(field) === 0 ? WHEN_FULL : isPartOfCode(field) ? WHEN_UNSURE : 0;
  if (patience === 0) return;
  const limit = performance.now() + patience;
  // On a slow machine the time may pass before the page has had its frames.
  for (let frames = 0; frames < 3 || performance.now() < limit; frames++) {
    if (focusedElement() !== field) return;
    await nextFrame();
  }
  stayed = [field, field.value];
}
