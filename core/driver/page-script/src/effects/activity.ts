// What the core asks about an action: that it begins, whether it is still at work, and what it did
// that a tree doesn't show.

import { allAnimations, finiteAnimations, nextFrame } from "../animation.ts";
import { changed, flushMutations, listen, SCRIPTLESS } from "../changes.ts";
import type { Activity, ActivityQuestion, SideEffects } from "../generated/messages.ts";
import { pageTimers } from "../own-timers.ts";
import { action } from "./action.ts";
import { forgetAppearance, noteInput, restyling } from "./appearance.ts";
import { askHooks } from "./ask-hooks.ts";
import { busySigns, forgetBusySigns, hasBusySignEnded } from "./busy.ts";
import { takeFleeting } from "./fleeting.ts";
import { hasContent } from "./mutation.ts";
import { forgetMarks, hasRestlessChanges, isRestless } from "./restless.ts";

/** An animation with more milliseconds than this to go isn't worth a wait. */
const LONGEST_ANIMATION = 1000;
/** Scrolling that goes on for longer than this after an action began is a marquee's. */
const LONGEST_SCROLL = 1500;
/** Two frames, in milliseconds. */
const JUST_NOW = 34;

/** How many of the page's timers had gone past the hooks when the action began. */
let unhookedBefore = 0;

export function watchInputTargets() {
  for (const type of ["pointerdown", "keydown", "wheel"]) listen(window, type, noteInput);
}

export function beginAction(keepEarlier: boolean) {
  flushMutations();
  unhookedBefore = pageTimers() - (askHooks("begin", keepEarlier) ?? 0);
  action.isLoad = action.idle = false;
  action.hasResult = true;
  action.began = performance.now();
  if (!keepEarlier) action.unfinishedSince = action.began;
  forgetBusySigns(keepEarlier);
  forgetAppearance();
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

export async function measureActivity(question: ActivityQuestion): Promise<Activity> {
  if (question.withEarlier) action.began = action.unfinishedSince;
  action.idle = false;
  flushMutations();
  const [before, started] = [action.changes, performance.now()];
  const animated = ownAnimations(allAnimations()).length > 0;
  if (question.afterFrame) await nextFrame();
  flushMutations();
  const animations = allAnimations();
  const left = ownAnimations(animations).map(
    ({ effect, currentTime }) => Number(effect?.getComputedTiming().endTime) - Number(currentTime),
  );
  const hooks = askHooks("outstanding", question.withEarlier);
  const unhooked = pageTimers() - (hooks?.timersSet ?? 0) - unhookedBefore;
  const sinceChange = Math.min(performance.now() - action.changedAt, 1e6);
  const scrolling = changed.scrolledAt >= started && started - action.began < LONGEST_SCROLL;
  const { download } = changed;
  changed.download = false;
  return {
    download,
    timeless: SCRIPTLESS,
    readyState: document.readyState,
    changing:
      action.changes !== before || scrolling || (!question.afterFrame && sinceChange < JUST_NOW),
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

export function takeSideEffects(settled: boolean): SideEffects {
  flushMutations();
  const restless = hasRestlessChanges();
  const effects = { restless, fleeting: takeFleeting(), restyling: restyling() };
  if (!restless) forgetMarks(true);
  forgetAppearance();
  action.idle = settled;
  action.hasResult = true;
  askHooks("end", settled);
  return effects;
}
