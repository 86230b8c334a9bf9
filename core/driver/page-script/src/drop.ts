// Tells the core whether a drag ended in a `drop` event.

import { listen } from "./changes.ts";

let dropped = false;

export function watchDrops() {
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
