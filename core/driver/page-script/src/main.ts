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
  endAction,
  sideEffects,
  takeSideEffects,
  watchInputTargets,
} from "./effects/activity.ts";
import { connectToHooks, onAttached } from "./effects/ask-hooks.ts";
import { measureActivity } from "./effects/measure.ts";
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
import { frameElements, frameOrigin, throughFrame } from "./frames.ts";
import type { Call, Handlers } from "./generated/messages.ts";
import { idAt, isHovered } from "./hit-test.ts";
import { afterInput, inputEnded } from "./input-end.ts";
import { afterKeys, watchKeys } from "./key-guard.ts";
import { comboBox, scrollOptions } from "./option-list.ts";
import { isSecret, watchPasswords } from "./passwords.ts";
import { prepareField } from "./prepare-field.ts";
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
import {
  bringIntoView,
  followScroll,
  markScroll,
  planScroll,
  planScrollAround,
  scrollByScript,
} from "./scroll.ts";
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
  afterInput: (end, { name, args }) => afterInput(end, () => dispatch(name, ...args)),
  afterKeys,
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
  endAction,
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
  followScroll,
  frameElements,
  frameOrigin,
  holdsSecret: (id) => isSecret(elementOf(id)),
  htmlOf,
  idAt,
  identify,
  ifAsRead: (id, call) => (dispatch("isAsRead", id) ? callAbout(id, call) : null),
  ifOnlyMatch: (language, query, call) => {
    const { count, ids } = findAll(language, query, 2);
    return count === 1 ? callAbout(ids[0] as number, call) : null;
  },
  inputArrival,
  inputEnded,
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
  pageTitle,
  pasteInto,
  planScroll,
  planScrollAround,
  prepareField,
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
  selectState,
  setPickerValue,
  shownAttribute,
  shownBoxes,
  sideEffects,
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

function dispatch(name: string, ...args: unknown[]): unknown {
  // A frame's first document shares its window, and so this script, with the blank one before it.
  if (document !== ownDocument) throw "replaced";
  return (handlers[name as keyof Handlers] as (...args: unknown[]) => unknown)(...args);
}

async function callAbout(id: number, { name, args }: Call): Promise<[number, unknown]> {
  return [id, await dispatch(name, id, ...args)];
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
  watchKeys();
  watchDrops();
  watchRestingPointer();
  watchPasswords();
  return dispatch;
}
