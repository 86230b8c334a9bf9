// Questions that the core sends together with input, and that wait here until it has been handled.

import type { InputEnd } from "./generated/messages.ts";
import { setOwnTimeout } from "./own-timers.ts";

const LAST_EVENTS = ["pointermove", "pointerdown", "pointerup", "wheel", "keyup", "input"];

/** How many trusted events of each type have come since input was expected. */
const heard = new Map<string, number>();
let waiting: { end: InputEnd | null; resolve: () => void; reject: (why: string) => void }[] = [];
/** The last question, which the next one waits for. */
let last: Promise<unknown> = Promise.resolve();
let unanswered = 0;

/** Starts counting the events of the next input. */
export function countInput(signal: AbortSignal) {
  dropQuestions();
  heard.clear();
  const count = ({ isTrusted, type }: Event) => {
    if (!isTrusted) return;
    heard.set(type, (heard.get(type) ?? 0) + 1);
    if (waiting.some(({ end }) => hasCome(end))) afterThisTask(release);
  };
  for (const type of LAST_EVENTS) {
    addEventListener(type, count, { capture: true, passive: true, signal });
  }
}

function hasCome(end: InputEnd | null) {
  return end !== null && (heard.get(end.event) ?? 0) >= end.count;
}

/** After input, the browser keeps timers and ordinary tasks waiting until it has drawn a frame. */
function afterThisTask(callback: () => void) {
  const scheduler = Reflect.get(window, "scheduler");
  if (scheduler?.postTask) void scheduler.postTask(callback, { priority: "user-blocking" });
  else setOwnTimeout(callback);
}

function release() {
  for (const { end, resolve } of waiting) if (hasCome(end)) resolve();
  waiting = waiting.filter(({ end }) => !hasCome(end));
}

/** Gives the answer to `ask`, once the input has been handled and earlier questions answered. */
export function afterInput(end: InputEnd | null, ask: () => unknown) {
  const ended = new Promise<void>((resolve, reject) => waiting.push({ end, resolve, reject }));
  release();
  unanswered++;
  const answer = Promise.all([ended, last]).then(ask);
  last = answer.catch(() => {}).then(() => unanswered--);
  return answer;
}

export function inputEnded() {
  for (const { resolve } of waiting.splice(0)) resolve();
}

export function hasQuestions() {
  return unanswered > 0;
}

/** Fails the questions about earlier input, which the core has given up on. */
export function dropQuestions() {
  for (const { reject } of waiting.splice(0)) reject("gone");
  last = Promise.resolve();
}
