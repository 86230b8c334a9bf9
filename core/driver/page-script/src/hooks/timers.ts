// Follows timeouts, intervals, frame and idle callbacks, and posted tasks.

import { actions, type Cause, currentCause, enter, isAwaited, LOAD } from "./cause.ts";
import {
  goesOnForEver,
  isUseless,
  LONGEST_DELAY,
  type Loop,
  loopFor,
  noteRun,
  restartSilence,
  type TimerKind,
} from "./loops.ts";
import { apply, hook, now } from "./patch.ts";

/** Work that the page has asked for and that hasn't run. */
interface Task {
  cause: Cause;
  /** Its loop, if it is a timer. */
  loop: Loop | null;
  delay: number;
  /** When to give up on it: its end can go unseen, and a hidden page draws no frames. */
  expires: number;
}

const OVERDUE = 500;
/** A timer this far off may still be what a busy sign is waiting for. */
const FARTHEST = 30000;
/** How many different timers back a cause remembers. */
const LOOPS_KEPT = 6;

const NativeFunction = Function;
/** By kind and id. Each kind of timer counts its ids by itself. */
const tasks = new Map<string, Task>();
let otherTasks = 0;
export let timersSet = 0;
/** The same, with frame callbacks and every other kind of task. */
export let tasksSet = 0;
/** How long after a timer has run, in milliseconds, a change with no known cause may be its doing. */
const AFTERMATH = 100;
let lastRun = { loops: [] as Loop[], at: 0 };

/** The loops of the timer that has just run, if one has. */
export function loopsJustRun() {
  return now() - lastRun.at < AFTERMATH ? lastRun.loops : [];
}

/** Notes work that isn't a timer, and gives the function that ends it and takes up its cause. */
export function expectTask(cause: Cause, patience = OVERDUE) {
  const key = `task ${++otherTasks}`;
  tasksSet++;
  if (otherTasks % 1000 === 0) dropExpired();
  tasks.set(key, { cause, loop: null, delay: 0, expires: now() + patience });
  return () => {
    tasks.delete(key);
    void enter(cause);
  };
}

/** Hooks a function that takes a callback first, and the functions that cancel its timers. */
function follow(
  owner: object | undefined,
  name: string,
  kind: TimerKind,
  ids: string,
  delayIn: (args: unknown[]) => unknown,
) {
  hook(owner, name, (self, args, original) => {
    // The ids of another window's timers are not ours.
    if (owner === window && self && self !== window) return original(args);
    const [callback, ...rest] = args;
    // An object's `valueOf` is the browser's to call, once.
    const given = delayIn(args);
    const delay =
      typeof given === "number" || typeof given === "string" ? Math.max(+given | 0, 0) : 0;
    const outer = currentCause();
    const loop = loopFor(callback, kind, delay, outer.loops);
    if (outer.origin === "other" && outer.loops.length === 0) {
      // A loop that passes through something unhooked looks new each time round.
      loop.site.idleStarts += Number(actions.idle);
      loop.endless ||= loop.site.idleStarts > 2 && delay > 0;
    }
    const others = outer.loops.filter((it) => it !== loop);
    const cause = { ...outer, loops: [loop, ...others].slice(0, LOOPS_KEPT) };
    const task = { cause, loop, delay, expires: now() + delay + OVERDUE };
    function run(this: unknown, ...passed: unknown[]) {
      if (kind === "interval") task.expires = now() + delay + OVERDUE;
      else tasks.delete(key);
      noteRun(loop, cause.action);
      const isOver = cause.action <= actions.finished || cause.action < actions.unfinished;
      loop.endless ||= isOver && loop.runs > 2;
      if (delay > 50) lastRun = { loops: cause.loops, at: now() };
      void enter(cause);
      return apply(callback as () => unknown, this, passed);
    }
    // Code in a string, or another window's function, runs as it is. Its task ends by expiring.
    const wraps = callback instanceof NativeFunction;
    if (!wraps) task.expires = now() + delay + 20;
    const id = original(wraps ? [run, ...rest] : args);
    const key = `${ids} ${ids === "posted" ? ++otherTasks : id}`;
    tasksSet++;
    if (ids === "timer") timersSet++;
    if (timersSet % 1000 === 999) dropExpired();
    tasks.set(key, task);
    return id;
  });
}

function followCancel(name: string, ids: string) {
  hook(window, name, (self, args, original) => {
    const isOurs = (!self || self === window) && /^(number|string)$/.test(typeof args[0]);
    if (isOurs) tasks.delete(`${ids} ${args[0]}`);
    return original(args);
  });
}

export function hookTimers() {
  follow(window, "setTimeout", "timeout", "timer", (args) => args[1]);
  follow(window, "setInterval", "interval", "timer", (args) => args[1]);
  follow(window, "requestAnimationFrame", "frame", "frame", () => 0);
  follow(window, "requestIdleCallback", "timeout", "idle", () => 0);
  const scheduler = Reflect.get(window, "Scheduler")?.prototype;
  follow(scheduler, "postTask", "timeout", "posted", ([, options]) =>
    options instanceof Object ? Object.getOwnPropertyDescriptor(options, "delay")?.value : 0,
  );
  followCancel("clearTimeout", "timer");
  followCancel("clearInterval", "timer");
  followCancel("cancelAnimationFrame", "frame");
  followCancel("cancelIdleCallback", "idle");
}

function dropExpired() {
  for (const [key, task] of tasks) if (now() > task.expires) tasks.delete(key);
}

/** A debounce that was put off by each key hasn't been idle: its time starts when the input ends. */
export function noteInputEnded() {
  for (const { loop, cause } of tasks.values()) if (loop && isAwaited(cause)) restartSilence(loop);
}

export function outstandingTimers() {
  dropExpired();
  let [timer, distantTimer] = [false, false];
  for (const { cause, loop, delay } of tasks.values()) {
    if (!isAwaited(cause)) continue;
    for (const it of cause.loops) {
      if (it === loop || it.runs > 1) it.endless ||= goesOnForEver(it, cause.action === LOAD);
    }
    if (delay > LONGEST_DELAY) distantTimer ||= delay <= FARTHEST && isAwaited(cause);
    else timer ||= isAwaited(cause) && !(loop && delay > 50 && isUseless(loop, cause.action));
  }
  return { timer, distantTimer };
}
