// What the core may call. The files here are joined into one function, which runs in an isolated
// world: the page can neither see it nor tamper with what it uses.

/** @type {Record<string, (...args: any[]) => unknown>} */
const functions = {
  absolute,
  aim,
  aimAndArm,
  bringIntoView,
  disarm,
  dispose,
  drawRefs,
  elementOf,
  enterClosed,
  exists: (id) => Boolean(elementOf(id)),
  fieldId,
  fileInput,
  fillProblem,
  findAll,
  focusOn,
  focusState,
  followPress,
  frameOrigin,
  glance,
  holds,
  home: () => home,
  holdsSecret: (id) => isSecret(elementOf(id)),
  htmlOf,
  idAt,
  identify,
  inView,
  inspect,
  isAlike,
  isHovered,
  markScroll,
  nextFrame,
  pageTitle,
  planScroll,
  pose,
  presetSelect,
  pulse,
  read,
  scrollByScript,
  scrollSince,
  selectState,
  setPicked,
  shownBoxes,
  takeDrop,
  isShifting,
  takeSuspects,
  throughFrame,
  toggleId,
  viewportSize,
  watchInput,
  xpathOf,
};

/**
 * @param {string} name
 * @param {...unknown} args
 */
function call(name, ...args) {
  // A frame's first document shares its window with the blank one before it.
  if (document !== home) throw "replaced";
  return functions[name]?.(...args);
}
