// What tells one record of a list from another, besides its text. The snapshot crate's `records`
// works out from it whether a row has been reused.

import { changed, flushMutations, SCRIPTLESS } from "./changes.ts";
import { attributeOf } from "./dom.ts";
import { elementOf } from "./entries.ts";

/** `data-id`, `data-row-key` and the like. */
const KEY = /^(?:data|row)-(?:(?:row|item|record|node)-?)?(?:id|key)$/;
const INDEX = /^aria-(?:rowindex|posinset)$|^(?:data|row)-(?:\w+-)?index$/;
/** The inline styles by which a list puts a row, or a spacer before its rows, in place. */
const POSITION =
  /(?:^|;)\s*(?:top|left|height|translate|(?:padding|margin)-top):[^;]*|(?:translate|matrix)\w*\([^)]*/g;

/** Adds `:key` and `:place`, which no real attribute is called, if the element has them. */
export function addRecordFacts(element: Element, names: string[], facts: [string, string][]) {
  let [key, place] = ["", ""];
  for (const name of names) {
    if (name === "style") place += attributeOf(element, name)?.match(POSITION)?.join("") ?? "";
    else if (!name.includes("-")) continue;
    else if (KEY.test(name)) key += `${attributeOf(element, name)};`;
    else if (INDEX.test(name)) place += `${attributeOf(element, name)};`;
  }
  if (key) facts.push([":key", key]);
  if (place) facts.push([":place", place]);
}

/** Whether the element is sure to show what the last read found: no text has changed since. */
export function isAsRead(id: number) {
  elementOf(id);
  flushMutations();
  return !(changed.everything || changed.wording || SCRIPTLESS);
}
