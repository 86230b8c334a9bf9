// The frame in which a page hears of a scroll. If the scroll also ends in it, it is the frame that a
// page gets after any input, and no other need pass.

import { SCRIPTLESS } from "../changes.ts";
import { setOwnTimeout } from "../own-timers.ts";
import { action } from "./action.ts";

/** In milliseconds: how long scrolls are listened for, and how long a frame may take. */
const LISTENER_LIFE = 10000;
const LONGEST_FRAME = 100;

let stop = new AbortController();
/** Gives how many changes the action had made once the page had handled the last scroll event. */
let frame: Promise<number | undefined> | undefined;
let hasEnded = false;

export function watchScroll() {
  stop.abort();
  stop = new AbortController();
  [frame, hasEnded] = [undefined, false];
  const signal = AbortSignal.any([stop.signal, AbortSignal.timeout(LISTENER_LIFE)]);
  const hear = ({ type, isTrusted }: Event) => {
    if (!isTrusted || SCRIPTLESS) return;
    hasEnded = type === "scrollend";
    if (!hasEnded) frame = new Promise(passFrame);
  };
  for (const type of ["scroll", "scrollend"]) {
    addEventListener(type, hear, { capture: true, passive: true, signal });
  }
}

/** Lists that load more at their end hear of it from an observer, so the frame ends after those. */
function passFrame(resolve: (changes: number | undefined) => void) {
  const timer = setOwnTimeout(() => resolve(undefined), LONGEST_FRAME);
  requestAnimationFrame(() => {
    const { changes } = action;
    const observer = new IntersectionObserver(() => {
      observer.disconnect();
      clearTimeout(timer);
      setOwnTimeout(() => resolve(changes));
    });
    observer.observe(document.documentElement);
  });
}

export function hasScrolled() {
  return frame !== undefined;
}

/** How many changes the action had made at the frame in which the scroll ended, if it has. */
export async function changesAtScrollFrame() {
  const changes = await frame;
  stop.abort();
  return hasEnded ? changes : undefined;
}
