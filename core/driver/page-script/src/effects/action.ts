// The action that is under way in this document, as the other modules of this folder need it.

export const action = {
  /** Whether the document has had no action since its load. */
  isLoad: true,
  /** Whether the last result was whole, so that whatever changes now does so by itself. */
  idle: false,
  /** Whether any result has shown the document. */
  hasResult: false,
  /** When the work that is being waited for began. */
  began: 0,
  /** When the first action began whose result said that it was still working. */
  unfinishedSince: 0,
  /** How many batches of changes it has made, and when the last was. */
  changes: 0,
  changedAt: -Infinity,
  /** How many of the page's timers had gone past the hooks when it began. */
  unhookedBefore: 0,
  /** Goes up when the core moves on, so that a question which is still waiting can give up. */
  step: 0,
  /** The element that its input went to. */
  target: null as Element | null,
};
