// Notes the fields that the browser's validation rejects. Its message is in a bubble outside the
// document, which no read would find.

import { idOf } from "./entries.ts";
import { focusedElement } from "./flat-tree.ts";

const MOST_REPORTED = 5;

const rejected = new Set<HTMLInputElement>();

/** Listens to `invalid`. */
export function noteRejection({ isTrusted, target }: Event) {
  if (isTrusted && target instanceof Element && rejected.size < MOST_REPORTED) {
    rejected.add(target as HTMLInputElement);
  }
}

/** The fields rejected since this was last asked, each with the browser's message. */
export function takeRejections(): [number, string][] {
  const fields = [...rejected].filter((field) => field.isConnected && field.validationMessage);
  rejected.clear();
  // A script's silent `checkValidity()` fires the same event, but marks and focuses nothing.
  const isShown = fields.some((it) => it === focusedElement() || it.matches(":user-invalid"));
  return isShown ? fields.map((field) => [idOf(field), field.validationMessage]) : [];
}
