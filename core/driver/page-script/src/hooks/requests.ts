// Carries a cause through requests, file reads and database work, and tells polls from the rest.
// Whether a request has ended is the protocol's to say.

import {
  actions,
  type Cause,
  causeOfEvents,
  currentCause,
  enter,
  isAwaited,
  LOAD,
} from "./cause.ts";
import { goesOnForEver, noteUse } from "./loops.ts";
import { after, hook, now, on } from "./patch.ts";
import { expectTask } from "./timers.ts";

const MOST_KEPT = 500;
/** In milliseconds. */
const MOMENT = 300;
/** How long a body, a file or a transaction is waited for. */
const PATIENCE = 1000;

const NativeUrl = URL;
/** The addresses that have been asked for, without their numbers, which polls vary. */
const known = new Set<string>();
const addresses = new WeakMap<XMLHttpRequest, unknown>();
let made: { address: string; isPoll: boolean; at: number }[] = [];

/** Notes a request, and gives the cause of whatever its answer does. */
function noteRequest(given: unknown): Cause {
  const cause = currentCause();
  const text =
    given instanceof Request ? given.url : given instanceof NativeUrl ? given.href : given;
  if (typeof text !== "string" || !NativeUrl.canParse(text, document.baseURI)) return cause;
  const address = new NativeUrl(text, document.baseURI).href.replace(/#.*/s, "");
  const pattern = address.replace(/[\d.]+/g, "0");
  // A queue that a timer empties also sends the action's requests, so a new address is waited for.
  const isPoll = !isAwaited(cause) && known.has(pattern);
  if (known.size > MOST_KEPT) known.clear();
  known.add(pattern);
  if (made.push({ address, isPoll, at: now() }) > MOST_KEPT) made.shift();
  if (isPoll) return cause;
  actions.requesting = actions.latest;
  noteUse(cause.loops);
  if (!isAwaited(cause)) return { action: actions.latest, origin: "message", loops: [] };
  // A poll with a short pause between its requests seldom has a timer set when the core asks.
  for (const loop of cause.loops) {
    if (loop.runs > 1) loop.endless ||= goesOnForEver(loop, cause.action === LOAD);
  }
  return cause;
}

export function takeRequests(): [string, boolean][] {
  return made.splice(0).map(({ address, isPoll }) => [address, isPoll]);
}

/** The core takes an action to begin a moment before we hear of it. What was asked then isn't its. */
export function disownRequests() {
  made = made.filter(({ at }) => now() - at < MOMENT).map((it) => ({ ...it, isPoll: true }));
}

/** Waits for work that ends with one of `events` on `target`. */
function expectEvent(target: EventTarget, events: string[]) {
  const cause = currentCause();
  const end = expectTask(cause, PATIENCE);
  causeOfEvents.set(target, cause);
  for (const type of events) on(target, type, end);
}

export function hookRequests() {
  hook(window, "fetch", (_, args, original) => {
    const cause = noteRequest(args[0]);
    return after(original(args), () => void enter(cause));
  });
  for (const name of ["arrayBuffer", "blob", "bytes", "formData", "json", "text"]) {
    hook(Response.prototype, name, (_, args, original) =>
      after(original(args), expectTask(currentCause(), PATIENCE)),
    );
  }
  hook(XMLHttpRequest.prototype, "open", (request, args, original) => {
    const result = original(args);
    addresses.set(request, args[1]);
    return result;
  });
  hook(XMLHttpRequest.prototype, "send", (request, args, original) => {
    if (addresses.has(request)) causeOfEvents.set(request, noteRequest(addresses.get(request)));
    return original(args);
  });
  for (const name of ["readAsArrayBuffer", "readAsDataURL", "readAsText"]) {
    hook(FileReader.prototype, name, (reader, args, original) => {
      const result = original(args);
      expectEvent(reader, ["loadend"]);
      return result;
    });
  }
  hook(IDBDatabase.prototype, "transaction", (_, args, original) => {
    const transaction = original(args) as IDBTransaction;
    expectEvent(transaction, ["complete", "abort"]);
    return transaction;
  });
}
