// A cheap check of whether a read would find anything new. It looks up no styles.

import { changed, flushMutations, SCRIPTLESS } from "./changes.ts";
import { openRootOf } from "./dom.ts";
import { byId } from "./entries.ts";
import { describe } from "./facts.ts";
import type { ChangeCheck } from "./generated/messages.ts";
import { pass } from "./read.ts";

/**
 * Also forces style and layout, so that the browser's counts of those passes, which the core
 * compares next, include every pending change.
 * @param received The last read that the core received.
 */
export function checkForChanges(received: number): ChangeCheck {
  flushMutations();
  document.documentElement?.getBoundingClientRect();
  const noted = changed.everything || changed.styles || changed.content.size > 0;
  return { asRead: received === pass && !noted && !hasUnrecordedChange(), count: changed.count };
}

/**
 * Looks for what makes no mutation record: values, checked states, new shadow roots and, with
 * scripts off, anything.
 */
function hasUnrecordedChange() {
  for (const entry of byId.values()) {
    if (entry.sent === "") continue;
    if (!entry.shadow && openRootOf(entry.element)) return true;
    if ((entry.live || SCRIPTLESS) && describe(entry) !== entry.sent) return true;
  }
  return false;
}
