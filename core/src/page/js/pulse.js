// Time in the page: frames, animations, and whether it is still at work.

/** A hidden or throttled document draws no frames, so a frame is given this many milliseconds. */
const LONGEST_FRAME = 100;
/** Animations of these change neither what is on the page nor where. */
const PAINT_ONLY = /color|shadow|background|outline|fill|stroke|filter|decoration|radius/i;
const KEYFRAME_KEYS = setOf("offset computedOffset easing composite");

/**
 * Resolves once the next frame has been drawn.
 * @returns {Promise<void>}
 */
function nextFrame() {
  if (SCRIPTLESS) return Promise.resolve();
  return new Promise((resolve) => {
    const timer = setTimeout(resolve, LONGEST_FRAME);
    requestAnimationFrame(() => {
      clearTimeout(timer);
      setTimeout(resolve);
    });
  });
}

/** The running animations that will end and that may move, show or hide something. */
function passingAnimations() {
  return [document, ...shadowRoots]
    .flatMap((root) => root.getAnimations())
    .filter(({ playState, effect, timeline }) => {
      if (playState !== "running" || !(timeline instanceof DocumentTimeline)) return false;
      if (!(effect instanceof KeyframeEffect)) return false;
      if (effect.getComputedTiming().endTime === Infinity) return false;
      const properties = effect.getKeyframes().flatMap(Object.keys);
      return properties.some((name) => !KEYFRAME_KEYS.has(name) && !PAINT_ONLY.test(name));
    });
}

/** Lets one frame pass and says whether something is on its way to a new place. */
async function isShifting() {
  await nextFrame();
  return passingAnimations().length > 0;
}

/**
 * Lets one frame pass and says what the page is doing.
 * @param {number} patience An animation with more milliseconds than this to go isn't worth a wait.
 */
async function pulse(patience) {
  note(observer.takeRecords());
  const before = changed.count;
  const animated = passingAnimations().length > 0;
  await nextFrame();
  note(observer.takeRecords());
  const left = passingAnimations().map(
    ({ effect, currentTime }) => Number(effect?.getComputedTiming().endTime) - Number(currentTime),
  );
  const { download } = changed;
  changed.download = false;
  return {
    download,
    timeless: SCRIPTLESS,
    changing: changed.count !== before,
    // What ends with an animation often comes a frame after it.
    animating: left.some((ms) => ms <= patience) || (animated && left.length === 0),
    readyState: document.readyState,
  };
}

/** @type {(() => void)[]} */
let afterPicture = [];

/**
 * Readies the page for a screenshot, or with two falses undoes that.
 * @param {boolean} stopAnimations
 * @param {boolean} hideCaret
 */
function pose(stopAnimations, hideCaret) {
  for (const undo of afterPicture) undo();
  afterPicture = [];
  for (const animation of stopAnimations ? document.getAnimations() : []) {
    if (animation.effect?.getComputedTiming().endTime === Infinity) {
      animation.cancel();
      afterPicture.push(() => animation.play());
    } else if (animation.playbackRate !== 0) {
      animation.finish();
    }
  }
  if (hideCaret) {
    const cloak = focusedElement()?.animate({ caretColor: "transparent" }, { fill: "forwards" });
    afterPicture.push(() => cloak?.cancel());
  }
}
