// The document's local and session storage.

import type { StorageChange } from "./generated/messages.ts";

/** Makes a change, and gives the items that there then are, or why the browser refused. */
export function useStorage(session: boolean, change: StorageChange) {
  try {
    const storage = session ? sessionStorage : localStorage;
    if (change.kind === "set") storage.setItem(change.key, change.value);
    if (change.kind === "remove") storage.removeItem(change.key);
    if (change.kind === "clear") storage.clear();
    // A key such as `getItem` is no property of its own, so each is asked for.
    const keys = Array.from({ length: storage.length }, (_, at) => storage.key(at) ?? "").sort();
    const items = keys.map((key): [string, string] => [key, storage.getItem(key) ?? ""]);
    return { origin, items };
  } catch (error) {
    return { origin, items: [], refusal: (error as Error).name };
  }
}
