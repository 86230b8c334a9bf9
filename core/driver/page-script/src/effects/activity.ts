// What the core tells and asks about an action: that it begins, what it did that a tree doesn't
// show, and that it ends.

import { flushMutations, listen } from "../changes.ts";
import type { SideEffects } from "../generated/messages.ts";
import { dropQuestions, hasQuestions } from "../input-end.ts";
import { pageTimers } from "../own-timers.ts";
import { action } from "./action.ts";
import { forgetAppearance, noteInput, restyling } from "./appearance.ts";
import { askHooks } from "./ask-hooks.ts";
import { forgetBusySigns } from "./busy.ts";
import { fleetingTexts, forgetFleeting } from "./fleeting.ts";
import { forgetMarks, hasRestlessChanges } from "./restless.ts";

/** Whether the core was last told of restless changes. It then asks for them, which forgets them. */
let toldRestless = false;

export function watchInputTargets() {
  for (const type of ["pointerdown", "keydown", "wheel"]) listen(window, type, noteInput);
}

export function beginAction(keepEarlier: boolean) {
  flushMutations();
  dropQuestions();
  action.step++;
  action.unhookedBefore = pageTimers() - (askHooks("begin", keepEarlier) ?? 0);
  action.isLoad = action.idle = false;
  action.hasResult = true;
  action.began = performance.now();
  if (!keepEarlier) action.unfinishedSince = action.began;
  forgetBusySigns(keepEarlier);
  forgetAppearance();
}

export function sideEffects(): SideEffects {
  flushMutations();
  toldRestless = hasRestlessChanges();
  return {
    restless: toldRestless,
    fleeting: fleetingTexts(),
    restyling: restyling(),
    early: hasQuestions(),
  };
}

/** @param readFollows Whether the result's read is still to come. */
export function endAction(settled: boolean, readFollows = false) {
  if (!toldRestless) forgetMarks(readFollows);
  forgetFleeting();
  forgetAppearance();
  action.step++;
  action.idle = settled;
  action.hasResult = true;
  askHooks("end", settled);
}

export function takeSideEffects(settled: boolean): SideEffects {
  const effects = sideEffects();
  endAction(settled, true);
  return effects;
}
