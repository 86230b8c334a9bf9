// Telling a timer that leads to something from one that only goes round: a clock, a poll, a cursor.

import { apply, now } from "./patch.ts";
import type { Change } from "./protocol.ts";

export type TimerKind = "timeout" | "interval" | "frame";

/** One place in the page's code that sets timers, as far as the callback and the delay tell. */
interface Site {
  /** Whether any of its timers has led to a change, a request or a message. */
  useful: boolean;
  /** How many actions it has run in, and the last of those. */
  actions: number;
  lastAction: number;
  /** How often it was set, with no known cause, while no action was under way. */
  idleStarts: number;
}

/** The runs of one callback that each led to the next. Most have one run. */
export interface Loop {
  readonly source: string;
  readonly kind: TimerKind;
  readonly began: number;
  site: Site;
  delay: number;
  callback: unknown;
  /** Whether its latest timer has the very function of the one before, and not just its text. */
  callsItself: boolean;
  /** The run that last changed the page as a clock does. */
  tickingRun: number;
  runs: number;
  /** How many runs in a row had the same delay. */
  steadyRuns: number;
  /** The run that last led to something, and when. */
  usefulRun: number;
  usefulAt: number;
  /** How much text the latest run added, and how many runs in a row before it added some. */
  growth: number;
  growingRuns: number;
  endless: boolean;
}

/** A timer that is further off than this, in milliseconds, isn't waited for. */
export const LONGEST_DELAY = 1000;
/** How long a loop is waited for while it does nothing. */
const SILENCE = 600;
const SILENT_FRAMES = 6;
/** How long one that an action began may rewrite the same text, as a count to a result does. */
const REWRITING = 2000;
/** How long one that the load began may add text, as a feed does. */
const GROWING_ON_LOAD = 1500;
/** A site that has done nothing in this many actions is no longer waited for. */
const USELESS_ACTIONS = 2;
const MOST_SITES = 2000;

const sourceOf = Function.prototype.toString;
const sites = new Map<string, Site>();

/** The loop that a timer continues, if one of `around` has the same callback, or else a new one. */
export function loopFor(callback: unknown, kind: TimerKind, delay: number, around: Loop[]): Loop {
  const text: string = typeof callback === "function" ? apply(sourceOf, callback, []) : "";
  const source = `${kind} ${text.length} ${text.slice(0, 100)}`;
  const key = `${delay} ${source}`;
  if (sites.size > MOST_SITES) sites.clear();
  const site = sites.get(key) ?? { useful: false, actions: 0, lastAction: 0, idleStarts: 0 };
  sites.set(key, site);
  const loop = around.find((it) => it.source === source) ?? {
    source,
    kind,
    began: now(),
    site,
    delay,
    callback,
    callsItself: true,
    tickingRun: 0,
    runs: 0,
    steadyRuns: 0,
    usefulRun: 0,
    usefulAt: now(),
    growth: 0,
    growingRuns: 0,
    endless: kind === "interval" && delay >= LONGEST_DELAY,
  };
  if (loop.delay !== delay) loop.steadyRuns = 0;
  // What the new timer leads to, the one that set it led to as well.
  if (loop.site !== site && site.useful) loop.site.useful = true;
  return Object.assign(loop, { site, delay, callback, callsItself: loop.callback === callback });
}

export function noteRun(loop: Loop, action: number) {
  loop.runs++;
  loop.steadyRuns++;
  loop.growingRuns = loop.growth > 0 ? loop.growingRuns + 1 : 0;
  loop.growth = 0;
  if (loop.site.lastAction !== action) loop.site.actions++;
  loop.site.lastAction = action;
}

/** Notes that the loops have led to something, which may be a change to the page. */
export function noteUse(loops: Loop[], change?: Change) {
  for (const loop of loops) {
    loop.site.useful = true;
    loop.growth += change?.growth ?? 0;
    if (change?.isTick) loop.tickingRun = loop.runs;
    restartSilence(loop);
  }
}

export function restartSilence(loop: Loop) {
  loop.usefulRun = loop.runs;
  loop.usefulAt = now();
}

/** Whether the loop has shown that waiting for its next run would be in vain. */
export function goesOnForEver(loop: Loop, onLoad: boolean) {
  const { kind, delay, runs, steadyRuns } = loop;
  const silentRuns = runs - loop.usefulRun;
  if (kind === "frame" && silentRuns >= SILENT_FRAMES) return true;
  // All of a library's debounces have one text, so one that leads to another looks like a loop.
  const isClock = loop.callsItself || loop.tickingRun === runs;
  const proof = delay >= 500 && isClock ? 1 : kind === "interval" ? 2 : 3;
  if (steadyRuns < proof && runs < 8) return false;
  if (silentRuns > 0 && now() + delay - loop.usefulAt > SILENCE + (onLoad ? 0 : delay)) return true;
  const age = now() - loop.began;
  const growing = loop.growth > 0 && loop.growingRuns > 0;
  if (onLoad) return growing ? age > GROWING_ON_LOAD : silentRuns === 0;
  return !growing && loop.growingRuns < 2 && age > REWRITING;
}

/** Whether the loop's site has never led to anything, in several actions before this one. */
export function isUseless({ site }: Loop, action: number) {
  return !site.useful && site.actions - Number(site.lastAction === action) >= USELESS_ACTIONS;
}
