// Tells the core whether the page wants what is dragged, and whether a drag ended in a `drop` event.

import { listen } from "./changes.ts";

let dropped = false;
let lastDragOver: Event | null = null;

export function watchDrops() {
  listen(window, "dragover", (event) => {
    lastDragOver = event;
  });
  listen(window, "drop", () => {
    dropped = true;
  });
}

/** Whether a drop has fired here since this was last asked. */
export function takeDrop() {
  const seen = dropped;
  dropped = false;
  return seen;
}

/** Whether the page asked for the drop at the last `dragover` since this was last asked. */
export function takeDropWish() {
  const wished = lastDragOver?.defaultPrevented ?? false;
  lastDragOver = null;
  return wished;
}
