// Sorts each batch of changes into the action's and the page's own, and hands the action's on.

import { action } from "./action.ts";
import { noteForAppearance } from "./appearance.ts";
import { authorOfChange } from "./ask-hooks.ts";
import { noteForBusySigns } from "./busy.ts";
import { noteForFleeting } from "./fleeting.ts";
import { changedElement, changeOf, mayShow } from "./mutation.ts";
import { sortChange } from "./restless.ts";

/** A larger batch is sorted by its first records. No clock or ticker makes one. */
const MOST_SORTED = 3000;
/** How many of a batch's records are looked at for busy signs and messages. */
const MOST_EXAMINED = 300;

/** It must run in the task that made the changes, while the hooks still know that task's cause. */
export function sortChanges(all: MutationRecord[]) {
  if (all.length === 0) return;
  const records = all.slice(0, MOST_SORTED);
  const change = records.some(mayShow) ? changeOf(records.slice(0, MOST_EXAMINED)) : null;
  const source = authorOfChange(change);
  let own = 0;
  for (const record of records) {
    const element = changedElement(record);
    if (!element) continue;
    const isOwn = sortChange(record, element, source, (change?.growth ?? 0) > 0);
    // A message that an earlier action's timer puts up is still news.
    if ((isOwn || source.author === "earlier") && own < MOST_EXAMINED && action.hasResult) {
      noteForFleeting(record, element);
    }
    if (!isOwn || ++own > MOST_EXAMINED) continue;
    noteForBusySigns(record, element);
    noteForAppearance(record, element);
  }
  if (own === 0) return;
  action.changes++;
  action.changedAt = performance.now();
}
