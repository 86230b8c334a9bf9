// Whether a read would find anything, as far as a script can tell without asking for every style.

/**
 * Brings style and layout up to date, so that the browser's counts of them include all that is due.
 * @param {number} have The last read that the core received.
 */
function glance(have) {
  note(observer.takeRecords());
  document.documentElement?.getBoundingClientRect();
  const noted = changed.everything || changed.styles || changed.content.size > 0;
  return { asRead: have === pass && !noted && !changedUnrecorded(), count: changed.count };
}

/** Values, checked states and new shadow roots have no record; with scripts off, nothing has. */
function changedUnrecorded() {
  for (const entry of byId.values()) {
    if (entry.sent === "") continue;
    if (!entry.shadow && openRootOf(entry.element)) return true;
    if ((entry.live || SCRIPTLESS) && describe(entry) !== entry.sent) return true;
  }
  return false;
}
