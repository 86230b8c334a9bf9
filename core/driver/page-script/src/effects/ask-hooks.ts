// The page script's end of the talk with the hooks. `hooks/protocol.ts` says how it works.

import { type Author, type Change, isInput, type Questions } from "../hooks/protocol.ts";

let word = "";
let answer: unknown;

export function connectToHooks(given: string, signal: AbortSignal) {
  word = given;
  const take = (event: Event) => {
    answer = (event as CustomEvent).detail;
  };
  visualViewport?.addEventListener(`${word} answer`, take, { signal });
}

/** Calls `listener` with each element that gets a shadow root, or with its outermost host. */
export function onAttached(listener: (host: Element) => void, signal: AbortSignal) {
  const take = (event: Event) => {
    const host = (event as FocusEvent).relatedTarget;
    if (host instanceof Element) listener(host);
  };
  visualViewport?.addEventListener(`${word} attached`, take, { signal });
}

/** The hooks' answer, or undefined if this document has none. */
export function askHooks<Name extends keyof Questions>(
  name: Name,
  argument: Parameters<Questions[Name]>[0],
) {
  answer = undefined;
  const detail = JSON.stringify([name, argument]);
  visualViewport?.dispatchEvent(new CustomEvent(`${word} question`, { detail }));
  return answer as ReturnType<Questions[Name]> | undefined;
}

/** Whose work the running task's changes are. `change` is as the question `changed` takes it. */
export function authorOfChange(change: Change | null): { author: Author; repeated: boolean } {
  // While the hooks are being asked, our own event is the current one. So they are told the page's.
  const { event } = window;
  const kind = isInput(event) ? "input" : event?.type === "message" ? "message" : "other";
  const relatedTarget = event?.target ?? null;
  visualViewport?.dispatchEvent(new FocusEvent(`${word} handling ${kind}`, { relatedTarget }));
  const unhooked = { author: kind === "input" ? "action" : "unknown", repeated: false } as const;
  return askHooks("changed", change) ?? unhooked;
}
