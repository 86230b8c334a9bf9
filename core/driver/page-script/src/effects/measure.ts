// Whether the document is still at work for the action. While it plainly is, the answer is put off,
// so that the core hears of the end at once and needn't keep asking.

import { allAnimations, finiteAnimations, nextFrame } from "../animation.ts";
import { changed, flushMutations, SCRIPTLESS } from "../changes.ts";
import type { Activity, ActivityQuestion, Span } from "../generated/messages.ts";
import { pageTimers, setOwnTimeout } from "../own-timers.ts";
import { action } from "./action.ts";
import { askHooks } from "./ask-hooks.ts";
import { busySigns, hasBusySignEnded } from "./busy.ts";
import { hasContent } from "./mutation.ts";
import { isRestless } from "./restless.ts";
import { changesAtScrollFrame } from "./scroll-frame.ts";

/** An animation with more milliseconds than this to go isn't worth a wait. */
const LONGEST_ANIMATION = 1000;
/** Scrolling that goes on for longer than this after an action began is a marquee's. */
const LONGEST_SCROLL = 1500;
/** Two frames, in milliseconds. */
const JUST_NOW = 34;
/** Between two frames that are measured, how often and for how long news is looked for, in milliseconds. */
const GLANCE = 4;
const LONGEST_LULL = 40;

type Measure = Omit<Activity, "putOff" | "sinceFirst">;

export async function measureActivity(question: ActivityQuestion): Promise<Activity> {
  if (question.withEarlier) action.began = action.unfinishedSince;
  action.idle = false;
  const [step, asked] = [++action.step, performance.now()];
  const hasTime = () => !SCRIPTLESS && performance.now() - asked < question.patience;
  const isParsing = () => question.isLoad && document.readyState === "loading";
  let putOff = 0;
  while (isParsing() && hasTime()) {
    await lull(hasTime);
    putOff = performance.now() - asked;
  }

  let activity = await measure(question.span, question.withEarlier, step);
  const first = performance.now();
  while (isAtWork(activity, question.isLoad) && hasTime()) {
    if (!activity.changing && !activity.animating) await lull(hasTime, activity);
    putOff = performance.now() - asked;
    const { requests, download } = activity;
    activity = await measure("nextFrame", question.withEarlier, step);
    activity.requests = [...requests, ...activity.requests];
    activity.download ||= download;
  }
  return { ...activity, putOff, sinceFirst: performance.now() - first };
}

/** The core's `Activity::is_at_work` says the same, but for the load. */
function isAtWork({ timer, animating, changing, busy, readyState }: Measure, isLoad: boolean) {
  const isLoading = isLoad && readyState !== "complete";
  return timer || animating || changing || isLoading || busy.some((sign) => sign.certain);
}

/** Waits, with no frame drawn, until there is a sign that the work has moved on since `last`. */
async function lull(hasTime: () => boolean, last?: Measure) {
  const [{ changes }, { readyState }] = [action, document];
  const end = performance.now() + LONGEST_LULL;
  const hasNews = () =>
    document.readyState !== readyState ||
    (last && (action.changes !== changes || (last.timer && !askHooks("hasTimer", null))));
  while (!hasNews() && hasTime() && performance.now() < end) {
    await new Promise<void>((resolve) => setOwnTimeout(resolve, GLANCE));
  }
}

/** The animations that the action began, that will end, and that move something to read. */
function ownAnimations(all: Animation[]) {
  return finiteAnimations(all).filter(({ startTime, effect }) => {
    const { target, pseudoElement } = effect as KeyframeEffect;
    const began = Number(startTime ?? Infinity) >= action.began - JUST_NOW;
    if (!began || !target || isRestless(target)) return false;
    // A backdrop is empty too, but what follows its fade is not.
    return (
      !pseudoElement &&
      (hasContent(target) ||
        target.clientWidth * target.clientHeight > (innerWidth * innerHeight) / 2)
    );
  });
}

async function measure(span: Span, withEarlier: boolean, step: number): Promise<Measure> {
  flushMutations();
  const [changes, started] = [action.changes, performance.now()];
  const animated = ownAnimations(allAnimations()).length > 0;
  const atScroll = span === "scrollFrame" ? await changesAtScrollFrame() : undefined;
  if (span !== "lately" && atScroll === undefined) await nextFrame();
  // What the hooks tell only once is for the question that has taken this one's place.
  if (step !== action.step) throw "gone";
  flushMutations();
  const animations = allAnimations();
  const left = ownAnimations(animations).map(
    ({ effect, currentTime }) => Number(effect?.getComputedTiming().endTime) - Number(currentTime),
  );
  const hooks = askHooks("outstanding", withEarlier);
  const unhooked = pageTimers() - (hooks?.timersSet ?? 0) - action.unhookedBefore;
  const sinceChange = Math.min(performance.now() - action.changedAt, 1e6);
  const scrolling = changed.scrolledAt >= started && started - action.began < LONGEST_SCROLL;
  const { download } = changed;
  changed.download = false;
  return {
    download,
    timeless: SCRIPTLESS,
    readyState: document.readyState,
    changing:
      action.changes !== (atScroll ?? changes) ||
      scrolling ||
      (span === "lately" && sinceChange < JUST_NOW),
    sinceChange,
    // A page often reacts to the end of an animation one frame later.
    animating: left.some((ms) => ms <= LONGEST_ANIMATION) || (animated && left.length === 0),
    blank: action.isLoad && isBlank(),
    busy: busySigns(animations),
    busyEnded: hasBusySignEnded(),
    hooked: hooks !== undefined,
    unhookedTimers: unhooked > 0 && !action.isLoad && hooks?.late !== false,
    timer: hooks?.timer ?? false,
    distantTimer: hooks?.distantTimer ?? false,
    exchanges: hooks?.exchanges ?? [],
    requests: hooks?.requests ?? [],
  };
}

/** Whether the document is a shell that a script has yet to draw in. */
function isBlank() {
  const { body } = document;
  if (!body || !document.querySelector("script[src]")) return false;
  if (body.querySelector("img, svg, canvas, video, iframe, input, button, p, a, h1")) return false;
  // biome-ignore lint/performance/useDomNodeTextContent: only innerText leaves out scripts.
  return body.innerText.trim() === "";
}
