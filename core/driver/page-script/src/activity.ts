// Whether the page is still at work. The core asks once a frame while it waits after an action.

import { finiteAnimations, nextFrame } from "./animation.ts";
import { changed, flushMutations, SCRIPTLESS } from "./changes.ts";
import type { Activity } from "./generated/messages.ts";

/**
 * Lets one frame pass and says what the page is doing.
 * @param patience An animation with more milliseconds than this to go isn't worth a wait.
 */
export async function measureActivity(patience: number): Promise<Activity> {
  flushMutations();
  const before = changed.count;
  const animated = finiteAnimations().length > 0;
  await nextFrame();
  flushMutations();
  const left = finiteAnimations().map(
    ({ effect, currentTime }) => Number(effect?.getComputedTiming().endTime) - Number(currentTime),
  );
  const { download } = changed;
  changed.download = false;
  return {
    download,
    timeless: SCRIPTLESS,
    changing: changed.count !== before,
    // A page often reacts to the end of an animation one frame later.
    animating: left.some((ms) => ms <= patience) || (animated && left.length === 0),
    readyState: document.readyState,
  };
}
