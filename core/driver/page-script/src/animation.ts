// Waiting for frames, and telling whether anything is moving.

import { changed, flushMutations, restyledAt, SCRIPTLESS } from "./changes.ts";
import { ancestry } from "./flat-tree.ts";
import { setOwnTimeout } from "./own-timers.ts";
import { shadowRoots } from "./shadow-roots.ts";
import { setOf } from "./word-set.ts";

/** A scroll or an inline style this recent, in milliseconds, may be part of a movement. */
const RECENT = 120;
/** A hidden or throttled document draws no frames, so a frame is given this many milliseconds. */
const LONGEST_FRAME = 100;
/** Animations of these change neither what is on the page nor where. */
const PAINT_ONLY = /color|shadow|background|outline|fill|stroke|filter|decoration|radius/i;
const KEYFRAME_KEYS = setOf("offset computedOffset easing composite");

export function mayBeMoving(element: Element) {
  const line = ancestry(element);
  const since = performance.now() - RECENT;
  flushMutations();
  return (
    changed.scrolledAt > since ||
    line.some((at) => (restyledAt.get(at) ?? -Infinity) > since) ||
    finiteAnimations().length > 0
  );
}

export async function holdsStill(element: Element) {
  const place = () => JSON.stringify(element.getBoundingClientRect());
  const before = place();
  // An animation that is just starting shows no movement until its second frame.
  await nextFrame();
  await nextFrame();
  return place() === before;
}

/** Resolves once the next frame has been drawn. */
export function nextFrame(): Promise<void> {
  if (SCRIPTLESS) return Promise.resolve();
  return new Promise((resolve) => {
    const timer = setOwnTimeout(resolve, LONGEST_FRAME);
    requestAnimationFrame(() => {
      clearTimeout(timer);
      setOwnTimeout(resolve);
    });
  });
}

export function allAnimations() {
  return [document, ...shadowRoots].flatMap((root) => root.getAnimations());
}

/** The properties that its keyframes set, in camel case. */
export function animatedProperties(effect: KeyframeEffect) {
  const keys = effect.getKeyframes().flatMap(Object.keys);
  return keys.filter((key) => !KEYFRAME_KEYS.has(key));
}

/** The running animations that will end and that may move, show or hide something. */
export function finiteAnimations(among = allAnimations()) {
  return among.filter(({ playState, effect, timeline }) => {
    if (playState !== "running" || !(timeline instanceof DocumentTimeline)) return false;
    if (!(effect instanceof KeyframeEffect)) return false;
    if (effect.getComputedTiming().endTime === Infinity) return false;
    return animatedProperties(effect).some((name) => !PAINT_ONLY.test(name));
  });
}

/** Lets one frame pass and says whether something is on its way to a new place. */
export async function isAnimating() {
  await nextFrame();
  return finiteAnimations().length > 0;
}
