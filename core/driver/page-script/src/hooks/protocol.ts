// What the page script, in its isolated world, and the hooks, in the page's own, say to each other.
//
// The two worlds share no objects, but an event that one dispatches reaches the other's listeners
// at once, with a copy of its `detail`. The events go to `visualViewport`, because `document.open`
// removes the window's listeners, and their names hold a word that the page doesn't know.

import type { Exchange } from "../generated/messages.ts";

/** Whose work a change to the document is. */
export type Author =
  /** The action's: it follows from the input. */
  | "action"
  /** It can't be told: a message came, or nothing that is hooked led to it. */
  | "unknown"
  /** A timer that has proved to repeat for ever. */
  | "loop"
  /** Something that began before the action. */
  | "earlier";

/** What one task did to the document. */
export interface Change {
  /** How many characters it added. */
  growth: number;
  /** Whether it changed a text's numbers, as a clock does, and added and removed no element. */
  isTick: boolean;
}

/** What the action has set going in one document, and that hasn't ended. */
export interface Outstanding {
  /** Whether a timer, a frame callback or a task is worth waiting for. */
  timer: boolean;
  /** Whether a timer is set that is too far off to wait for. */
  distantTimer: boolean;
  exchanges: Exchange[];
  /** The requests made since the last answer, in order: the address, and whether it is a poll's. */
  requests: [string, boolean][];
  /** How many timers have been set through the hooks. */
  timersSet: number;
  /** Whether the page's scripts ran before the hooks, and so may hold the unhooked functions. */
  late: boolean;
}

/** Each question, with its argument and its answer. */
export interface Questions {
  /**
   * An action begins. The argument says whether earlier ones are still unfinished. The answer is
   * how many timers have been set.
   */
  begin(keepEarlier: boolean): number;
  /** A result has been made. The argument says whether it was whole. */
  end(settled: boolean): null;
  /** The argument says whether to include what unfinished earlier actions began. */
  outstanding(withEarlier: boolean): Outstanding;
  /** Whether a timer, a frame callback or a task is worth waiting for. */
  hasTimer(nothing: null): boolean;
  /** How many timers, frame callbacks and tasks the page has set in all. */
  tasksSet(nothing: null): number;
  /** The running task has changed the document. The argument is null if that can't show. */
  changed(change: Change | null): { author: Author; repeated: boolean };
  /** A number that goes up whenever an element may have gained or lost a pointer's listener. */
  listenerEdits(nothing: null): number;
  /** A number that goes up whenever a script edits a rule, or null if that can't be told. */
  sheetEdits(nothing: null): number | null;
}

/** The events that a person's input makes. */
export function isInput(event: Event | undefined) {
  return Boolean(
    event?.isTrusted &&
      /^(pointer|mouse|key|touch|drag|drop|(dbl|aux)?click|contextmenu|wheel|(before)?input|change|submit|paste|cut)/.test(
        event.type,
      ),
  );
}
