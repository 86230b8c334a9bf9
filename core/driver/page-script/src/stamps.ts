// What changes with no record, and is cheap enough to compare on every read: a control's value, whether
// a popover is open, and the size of a box that `@container` rules ask about.

import { matchesSelector } from "./dom.ts";
import type { Entry } from "./entries.ts";
import { CONTAINING } from "./rules.ts";
import { HIDDEN } from "./style.ts";

const stamps = new Map<Entry, string>();

function stampOf({ element, tag, ruled, style, computed }: Entry) {
  let stamp = "";
  if (tag === "input" || tag === "textarea" || tag === "select") {
    const { value, checked, indeterminate, files, validity } = element as HTMLInputElement;
    const chosen = [...((element as HTMLSelectElement).selectedOptions ?? [])];
    const listed = files ? [...files].map((file) => file.name) : chosen.map((it) => it.index);
    const invalid = validity?.valid === false && `!${matchesSelector(element, ":user-invalid")}`;
    stamp = `${checked} ${indeterminate} ${invalid} ${listed} ${value}`;
  }
  if ((element as HTMLElement).popover) stamp += matchesSelector(element, ":popover-open");
  const type = ruled & CONTAINING && style !== HIDDEN ? computed?.containerType : "normal";
  if (type === "normal") return stamp;
  // No size tells whether a box is stuck or snapped, so its stamp is always new.
  if (type?.includes("scroll-state")) return String(Math.random());
  const { width, height } = element.getBoundingClientRect();
  return `${stamp} ${width} ${element.clientWidth} ${type === "inline-size" || height}`;
}

/** Keeps the stamp of an element that has just been read, if it has one. */
export function keepStamp(entry: Entry) {
  const stamp = stampOf(entry);
  if (stamp) stamps.set(entry, stamp);
}

/** The elements whose stamps differ from those kept. */
export function takeRestamped() {
  const found: Entry[] = [];
  for (const [entry, stamp] of stamps) {
    if (entry.sent !== "" && stampOf(entry) === stamp) continue;
    stamps.delete(entry);
    found.push(entry);
  }
  return found;
}
