// The hooks' entry point. They run in the page's own world, before its scripts, because only there
// can a timer's delay and the code that set it be seen. They define no global and change no result.

import { actions, authorOf, causeDuring } from "./cause.ts";
import { hookElements, listenerEdits } from "./elements.ts";
import { noteUse } from "./loops.ts";
import { hookMessages, outstandingExchanges } from "./messages.ts";
import { apply, on, removeHooks } from "./patch.ts";
import type { Questions } from "./protocol.ts";
import { disownRequests, hookRequests, takeRequests } from "./requests.ts";
import { hookSheets, sheetEdits } from "./sheets.ts";
import {
  hookTimers,
  loopsJustRun,
  noteInputEnded,
  outstandingTimers,
  tasksSet,
  timersSet,
} from "./timers.ts";

const { dispatchEvent } = EventTarget.prototype;
const { parse } = JSON;
const NativeCustomEvent = CustomEvent;
const NativeFocusEvent = FocusEvent;
const late = document.scripts.length > 0;
let inputEnded = true;
/** The event that the page was handling when the page script last spoke. */
let handling = { input: false, target: null as EventTarget | null, message: false };

const answers: Questions = {
  begin(keepEarlier) {
    actions.awaited = ++actions.latest;
    if (!keepEarlier) actions.unfinished = actions.latest;
    actions.idle = inputEnded = false;
    disownRequests();
    return timersSet;
  },
  end(settled) {
    if (settled && actions.unfinished === actions.awaited) actions.finished = actions.latest;
    actions.idle = true;
    return null;
  },
  outstanding(withEarlier) {
    if (withEarlier) actions.awaited = actions.unfinished;
    if (!inputEnded) noteInputEnded();
    inputEnded = true;
    actions.idle = false;
    const exchanges = outstandingExchanges();
    return { ...outstandingTimers(), exchanges, requests: takeRequests(), timersSet, late };
  },
  hasTimer: () => outstandingTimers().timer,
  tasksSet: () => tasksSet,
  changed(change) {
    const cause = causeDuring(handling.input, handling.target, handling.message);
    // A change with no known cause may be the last timer's, by a way that isn't hooked.
    const isUnexplained = cause.origin !== "input" && cause.loops.length === 0;
    if (change) noteUse(isUnexplained ? loopsJustRun() : cause.loops, change);
    return {
      author: authorOf(cause),
      repeated: cause.loops.some((loop) => loop.kind !== "timeout" || loop.runs > 1),
    };
  },
  listenerEdits: () => listenerEdits,
  sheetEdits: () => (late ? null : sheetEdits),
};

/** @param word Names the events that the page script and the hooks talk through. */
export function main(word: string) {
  const channel = visualViewport;
  const send = (type: string, init: CustomEventInit) =>
    apply(dispatchEvent, channel, [new NativeCustomEvent(`${word} ${type}`, init)]);
  // A frame's first document shares its window, and so its hooks, with the blank one before it.
  if (!channel || !send("probe", { cancelable: true })) return;
  on(channel, `${word} probe`, (event) => event.preventDefault());
  on(channel, `${word} remove`, removeHooks);
  for (const kind of ["input", "message", "other"]) {
    on(channel, `${word} handling ${kind}`, (event) => {
      const target = (event as FocusEvent).relatedTarget;
      handling = { input: kind === "input", target, message: kind === "message" };
    });
  }
  on(channel, `${word} question`, (event) => {
    const [name, argument]: [keyof Questions, never] = parse((event as CustomEvent).detail);
    send("answer", { detail: answers[name](argument) });
  });
  hookTimers();
  hookRequests();
  hookMessages();
  hookSheets();
  hookElements((relatedTarget) =>
    apply(dispatchEvent, channel, [new NativeFocusEvent(`${word} attached`, { relatedTarget })]),
  );
}
