// Which action the running code is working for.
//
// Whatever is set going (a timer, a request, a message) takes the cause of the code that set it, and
// passes it to its callback. Code with no known cause counts as the latest action's: waiting for
// too much costs time, and waiting for too little costs the truth.

import type { Loop } from "./loops.ts";
import { apply } from "./patch.ts";
import { type Author, isInput } from "./protocol.ts";

export interface Cause {
  /** The number of the action. The document's load is the first. */
  action: number;
  /** What its first task was. */
  origin: "input" | "message" | "other";
  /** The timers that led to it, nearest first. */
  loops: Loop[];
}

export const LOAD = 1;
export const actions = {
  latest: LOAD,
  /** The first whose work is being waited for. */
  awaited: LOAD,
  /** The first whose result said that it was still working. */
  unfinished: LOAD,
  /** The last whose work has all been waited for. */
  finished: 0,
  /** The last that made a request. Its answer may come on any stream that is open. */
  requesting: 0,
  /** Whether no action is under way. */
  idle: false,
};

/** The cause of the next events of each request, file reader and channel's port. */
export const causeOfEvents = new WeakMap<EventTarget, Cause>();
/** The last action that spoke to each socket and worker, or that first heard from it. */
export const lastSpeaker = new WeakMap<EventTarget, number>();

/** How long a chain of promises keeps its callback's cause. No event marks the end of a task. */
const MICROTASKS = 40;
const eventGetter = Object.getOwnPropertyDescriptor(window, "event")?.get;
let running: Cause | null = null;
let entered = 0;

/** Makes `cause` that of the rest of this task. */
export async function enter(cause: Cause) {
  running = cause;
  const own = ++entered;
  for (let turn = 0; turn < MICROTASKS && own === entered; turn++) await null;
  if (own === entered) running = null;
}

export function currentCause(): Cause {
  const event: Event | undefined = eventGetter && apply(eventGetter, window, []);
  return causeDuring(isInput(event), event?.target ?? null, event?.type === "message");
}

/** The running code's cause, given what is known of the event that is being handled. */
export function causeDuring(input: boolean, target: EventTarget | null, message: boolean): Cause {
  if (input) return { action: actions.latest, origin: "input", loops: [] };
  if (running) return running;
  const known = target && causeOfEvents.get(target);
  if (known) return known;
  if (!target || !message || target === window) {
    return { action: actions.latest, origin: "other", loops: [] };
  }
  const action = lastSpeaker.get(target) ?? actions.latest;
  lastSpeaker.set(target, action);
  return { action: Math.max(action, actions.requesting), origin: "message", loops: [] };
}

export function isAwaited({ action, loops }: Cause) {
  return action >= actions.awaited && !loops.some((loop) => loop.endless);
}

export function authorOf({ action, origin, loops }: Cause): Author {
  if (origin === "message") return "unknown";
  if (loops.some((loop) => loop.endless)) return "loop";
  if (action < actions.awaited) return "earlier";
  return origin === "input" ? "action" : "unknown";
}
