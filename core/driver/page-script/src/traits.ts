// What a subtree holds that some later step cares about. That step can then pass over the rest.

import type { Entry } from "./entries.ts";
import { isModal } from "./modal.ts";
import { FADING, GENERATING, ORDERING, PLACING } from "./rules.ts";
import { CLIPS, COUNTS, HIDDEN, HIDES_CONTENT } from "./style.ts";

/** It may be drawn away from its place, or hide what it holds. */
export const SHIFTS = 1;
/** It may be unseen, reordered or modal. */
export const SURVEYED = 2;
export const MODAL = 4;
/** A numbered list, or an item with a marker of its own. */
export const NUMBERED = 8;
/** It draws a counter. */
export const COUNTED = 16;
/** It may change a counter. */
export const COUNTING = 32;

export function traitsOf(entry: Entry) {
  const { style, ruled, tag, layout } = entry;
  if (style === HIDDEN) return 0;
  const counts = ruled & GENERATING || /^(?:ol|ul|menu)$/.test(tag) || layout.includes("list-item");
  return (
    (ruled & PLACING || style & CLIPS ? SHIFTS | SURVEYED : 0) |
    (ruled & (FADING | ORDERING) || layout === "table" ? SURVEYED : 0) |
    (!(style & HIDES_CONTENT) && isModal(entry) ? MODAL | SURVEYED : 0) |
    (tag === "ol" || entry.marker ? NUMBERED : 0) |
    (style & COUNTS ? COUNTED : 0) |
    (counts ? COUNTING : 0)
  );
}

/** Brings `below` up to date, once the children's are. */
export function sumTraits(entry: Entry) {
  let below = 0;
  for (const child of entry.children) below |= child.traits | child.below;
  entry.below = below;
}
