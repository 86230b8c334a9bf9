// Native `<select>` elements.

import { controlFor } from "./controls.ts";
import { elementOf, idOf } from "./entries.ts";
import type { SelectState } from "./generated/messages.ts";

/** `preset` is where `presetSelect` left the selection. */
let inputWatch: {
  select: HTMLSelectElement;
  preset?: number;
  seen: boolean;
  stop: AbortController;
} | null = null;

/** The options of the `<select>` that the element is or stands for. */
export function selectState(id: number): SelectState | null {
  const select = controlFor(elementOf(id), "select");
  if (!(select instanceof HTMLSelectElement)) return null;
  return {
    id: idOf(select),
    multiple: select.multiple,
    dropdown: !select.multiple && select.size <= 1,
    mac: navigator.platform.startsWith("Mac"),
    options: [...select.options].map((option) => ({
      id: idOf(option),
      value: option.value,
      label: option.label,
      disabled: option.matches(":disabled") || getComputedStyle(option).display === "none",
      selected: option.selected,
    })),
  };
}

/** Moves a drop-down's selection with no event. */
export function presetSelect(id: number, index: number) {
  (elementOf(id) as HTMLSelectElement).selectedIndex = index;
  if (inputWatch) inputWatch.preset = index;
}

/**
 * Says whether the element that was being watched got an `input` event, and starts watching `id` if
 * it is given.
 */
export function watchInput(id: number | null) {
  // A listener of the page's may have kept the event from ours.
  const seen =
    inputWatch !== null &&
    (inputWatch.seen || inputWatch.select.selectedIndex !== inputWatch.preset);
  inputWatch?.stop.abort();
  inputWatch = null;
  if (id === null) return seen;
  const element = elementOf(id);
  const current = {
    select: element as HTMLSelectElement,
    seen: false,
    stop: new AbortController(),
  };
  const mark = (event: Event) => {
    current.seen ||= event.target === element;
  };
  element
    .getRootNode()
    .addEventListener("input", mark, { capture: true, signal: current.stop.signal });
  inputWatch = current;
  return seen;
}
