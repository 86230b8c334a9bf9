// Notices an element that arrives under the pointer while that is at rest. Menus often ignore such a
// hover until the pointer's next move, and then act on it. A hand's next move is on that same
// element. If ours were the jump to another, the menu would choose the wrong item.

import { listen } from "./changes.ts";
import { elementAt } from "./flat-tree.ts";
import type { Point } from "./generated/messages.ts";
import { reaches } from "./hit-test.ts";

let enteredAt: Point | null = null;

export function watchRestingPointer() {
  listen(window, "mouseover", (event) => {
    if (event.isTrusted && event instanceof MouseEvent) enteredAt = [event.clientX, event.clientY];
  });
  listen(window, "mousemove", (event) => {
    if (event.isTrusted) enteredAt = null;
  });
}

/** Where the pointer has to stir before it leaves for `target`, if anywhere. */
export function restingPoint(target: Element): Point | null {
  return enteredAt && !reaches(elementAt(...enteredAt), target) ? enteredAt : null;
}
