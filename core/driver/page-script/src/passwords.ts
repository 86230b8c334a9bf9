// Which fields hold a password. The core is told what they hold, and only so that it can mask that
// in addresses, console messages and recordings, however the value got there.

import { listen } from "./changes.ts";
import { entryOf } from "./entries.ts";
import { ancestry, focusedElement } from "./flat-tree.ts";

/** The core adds this to the script's own world. Its name is `BINDING` in `secrets.rs`. */
declare const tabhandPassword: ((message: string) => void) | undefined;

/** A shorter value may be the same as a password by chance. */
const SHORTEST_COPY = 4;
/** How many levels above a password field its "show" button may put the field that replaces it. */
const NEARBY = 3;
const TEXTUAL = new Set(["text", "search", "tel", "number", "url", "email", "hidden"]);

/** Each password that a field has held, with the elements around that field. */
const passwords = new Map<string, WeakRef<Element>[]>();
/** The names and ids of password fields. */
const names = new Set<string>();
/** What each field held when it was last looked at. */
const lastValue = new WeakMap<Element, string>();

/**
 * Whether the element is a password field, was one, or stands in for one, as the text field does
 * that a "show password" button puts in its place. Tells the core of any new password.
 */
export function isSecret(element: Element) {
  if (!(element instanceof HTMLInputElement)) return false;
  const entry = entryOf(element);
  const { value } = element;
  const isNew = lastValue.get(element) !== value;
  const wasSecret = entry.secret;
  lastValue.set(element, value);
  entry.secret ||=
    element.type === "password" ||
    /-password\b/.test(element.autocomplete) ||
    (isNew && TEXTUAL.has(element.type) && standsIn(element));
  if (entry.secret && (isNew || !wasSecret)) remember(element);
  return entry.secret;
}

function standsIn(field: HTMLInputElement) {
  const { name, id, value } = field;
  if (names.has(name || id)) return true;
  if (value === "") return false;
  if (
    /disc|circle|square/.test(getComputedStyle(field).getPropertyValue("-webkit-text-security"))
  ) {
    return true;
  }
  const around = value.length < SHORTEST_COPY || typing === field ? null : passwords.get(value);
  if (!around) return false;
  // A plain word may also be the user's name, in a field that has nothing to do with the password.
  if (!/^\p{L}+$/u.test(value)) return true;
  return ancestry(field)
    .slice(1, 1 + NEARBY)
    .some((outer) => outer !== document.body && around.some((it) => it.deref() === outer));
}

function remember(field: HTMLInputElement) {
  const { name, id, value } = field;
  if (name || id) names.add(name || id);
  if (value === "") return;
  const around = ancestry(field).slice(1, 1 + NEARBY);
  passwords.set(
    value,
    around.map((it) => new WeakRef(it)),
  );
  if (typeof tabhandPassword !== "function") return;
  tabhandPassword(JSON.stringify({ id: entryOf(field).id, name, value }));
}

/** The field that a person is typing into. What it holds is no copy that the page made. */
let typing: Element | null = null;

/** Looks at fields as they change and as they are sent, because the page may go before a read. */
export function watchPasswords() {
  listen(window, "input", (event) => {
    const target = event.isTrusted ? focusedElement() : event.composedPath()[0];
    typing = event.isTrusted ? focusedElement() : null;
    if (target instanceof Element) isSecret(target);
    typing = null;
  });
  listen(window, "formdata", ({ target }) => {
    if (!(target instanceof HTMLFormElement)) return;
    // A field's name can hide any property of its form.
    const fields = Element.prototype.querySelectorAll.call(target, "input");
    for (const field of fields) isSecret(field);
  });
}
