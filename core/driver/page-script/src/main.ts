// The page script's entry point. It runs in an isolated world, once for each document: the page can
// neither see it nor tamper with what it uses.

import { aim } from "./aim.ts";
import { isAnimating, nextFrame } from "./animation.ts";
import { drawRefs, shownBoxes } from "./annotate.ts";
import { expectInput, inputArrival } from "./arrival.ts";
import { awaitAdvance } from "./auto-advance.ts";
import { viewportSize } from "./boxes.ts";
import { checkForChanges } from "./change-check.ts";
import { dispose, watchDocument, watching } from "./changes.ts";
import { aimAndArm, disarm, followPress } from "./click-guard.ts";
import { editableBody, fieldId, focusableId, toggleId } from "./controls.ts";
import { takeDrop, takeDropWish, watchDrops } from "./drop.ts";
import { pasteInto } from "./editor-input.ts";
import {
  beginAction,
  measureActivity,
  takeSideEffects,
  watchInputTargets,
} from "./effects/activity.ts";
import { connectToHooks, onAttached } from "./effects/ask-hooks.ts";
import { restlessElements } from "./effects/restless.ts";
import { sortChanges } from "./effects/sorting.ts";
import { elementOf, identify, ownDocument } from "./entries.ts";
import {
  compareValue,
  fieldKind,
  fileInput,
  fillProblem,
  focusOn,
  focusState,
  setPickerValue,
} from "./fields.ts";
import { learnSheet } from "./foreign-sheets.ts";
import { frameOrigin, throughFrame } from "./frames.ts";
import type { Handlers } from "./generated/messages.ts";
import { idAt, isHovered } from "./hit-test.ts";
import { comboBox, scrollOptions } from "./option-list.ts";
import { isSecret, watchPasswords } from "./passwords.ts";
import {
  absoluteUrls,
  htmlOf,
  inspect,
  inView,
  isAlike,
  pageTitle,
  shownAttribute,
  xpathOf,
} from "./query.ts";
import { read, takeArrivals } from "./read.ts";
import { isAsRead } from "./record.ts";
import { watchRestingPointer } from "./resting-pointer.ts";
import { prepareScreenshot } from "./screenshot.ts";
import { bringIntoView, markScroll, planScroll, scrollByScript, scrollSince } from "./scroll.ts";
import { presetSelect, selectState, watchInput } from "./select.ts";
import { findAll, findInside } from "./selectors.ts";
import { enterClosed, noteAttached, suspectEveryHost, takeSuspects } from "./shadow-roots.ts";
import { presetRange, readSlider, restoreRange } from "./slider.ts";
import { watchStates } from "./states.ts";
import {
  blankHeight,
  foldBack,
  loadingImages,
  scrollingBoxes,
  sweep,
  unfold,
} from "./whole-page.ts";

/** One handler for each row of `core/driver/src/page/script/table.rs`. */
const handlers: Handlers = {
  absoluteUrls,
  aim,
  aimAndArm,
  awaitAdvance,
  beginAction,
  blankHeight,
  bringIntoView,
  checkForChanges,
  comboBox,
  compareValue,
  disarm,
  dispose,
  drawRefs,
  editableBody,
  elementOf,
  enterClosed,
  expectInput,
  fieldId,
  fieldKind,
  fileInput,
  fillProblem,
  findAll,
  findInside,
  focusableId,
  focusOn,
  focusState,
  foldBack,
  followPress,
  frameOrigin,
  holdsSecret: (id) => isSecret(elementOf(id)),
  htmlOf,
  idAt,
  identify,
  inputArrival,
  inspect,
  inView,
  isAlike,
  isAnimating,
  isAsRead,
  isHovered,
  learnSheet,
  loadingImages,
  isMac: () => navigator.platform.startsWith("Mac"),
  markScroll,
  measureActivity,
  nextFrame,
  ownDocument: () => ownDocument,
  pageTitle,
  pasteInto,
  planScroll,
  prepareScreenshot,
  presetRange,
  presetSelect,
  // Written out so that it keeps its name when minified: profiles show it, and tests count its calls.
  read: (...args: Parameters<typeof read>) => read(...args),
  readSlider,
  restlessElements,
  restoreRange,
  scrollByScript,
  scrollingBoxes,
  scrollOptions,
  scrollSince,
  selectState,
  setPickerValue,
  shownAttribute,
  shownBoxes,
  sweep,
  takeArrivals,
  takeDrop,
  suspectEveryHost,
  takeDropWish,
  takeSideEffects,
  takeSuspects,
  throughFrame,
  toggleId,
  unfold,
  viewportSize,
  watchInput,
  xpathOf,
};

function dispatch(name: keyof Handlers, ...args: unknown[]): unknown {
  // A frame's first document shares its window, and so this script, with the blank one before it.
  if (document !== ownDocument) throw "replaced";
  return (handlers[name] as (...args: unknown[]) => unknown)(...args);
}

/**
 * Starts watching the document, and gives the function that the core sends its messages to.
 * @param word Names the events that the script and the hooks talk through.
 */
export function main(word: string) {
  connectToHooks(word, watching.signal);
  onAttached(noteAttached, watching.signal);
  watchDocument(sortChanges);
  watchStates();
  watchInputTargets();
  watchDrops();
  watchRestingPointer();
  watchPasswords();
  return dispatch;
}
