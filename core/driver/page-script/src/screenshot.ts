// Holds the page still for a screenshot.

import { focusedElement } from "./flat-tree.ts";

let undoSteps: (() => void)[] = [];

/** Readies the page for a screenshot, or with two falses undoes that. */
export function prepareScreenshot(stopAnimations: boolean, hideCaret: boolean) {
  for (const undo of undoSteps) undo();
  undoSteps = [];
  for (const animation of stopAnimations ? document.getAnimations() : []) {
    if (animation.effect?.getComputedTiming().endTime === Infinity) {
      animation.cancel();
      undoSteps.push(() => animation.play());
    } else if (animation.playbackRate !== 0) {
      animation.finish();
    }
  }
  if (hideCaret) {
    const hiding = focusedElement()?.animate({ caretColor: "transparent" }, { fill: "forwards" });
    undoSteps.push(() => hiding?.cancel());
  }
}
