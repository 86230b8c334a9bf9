// What a click at a point would land on.

import { matchesSelector } from "./dom.ts";
import { editorOf } from "./editor-input.ts";
import { idOf } from "./entries.ts";
import { ancestry, elementAt } from "./flat-tree.ts";

/** Elements that take a click for themselves. */
export const CONTROLS = "a[href], button, input, select, textarea, [role=button], [role=link]";

/** Whether a click that lands on `hit` is a click on `target`. */
export function reaches(hit: Element | null, target: Element) {
  const line = ancestry(hit);
  if (line.includes(target) || line.includes(editorOf(target) ?? target)) return true;
  // A link inside a label keeps the click from the label's control.
  const control = line.find((at) => matchesSelector(at, `${CONTROLS}, label`));
  if (control instanceof HTMLLabelElement && control.control === target) return true;
  if (target instanceof HTMLLabelElement && hit !== null && target.control === hit) return true;
  // A button's icon or text may let the pointer through to the button.
  return (
    control !== undefined &&
    !matchesSelector(target, CONTROLS) &&
    ancestry(target).includes(control)
  );
}

/** Whether `hit` is a placeholder, an icon or the like that belongs with the field. */
export function isFieldDecoration(hit: Element, field: Element) {
  const line = ancestry(hit);
  const wrapper = ancestry(field).find((at) => line.includes(at));
  if (!wrapper || wrapper === document.body || wrapper === document.documentElement) return false;
  const own = line.slice(0, line.indexOf(wrapper));
  const close = ancestry(field).indexOf(wrapper) <= 3;
  // A component may keep a second, unseen field for the form's sake.
  const fields = ":is(input, textarea, select):not([type=hidden], [aria-hidden=true])";
  const onlyField = wrapper.querySelectorAll(fields).length <= 1;
  return close && onlyField && !own.some((at) => getComputedStyle(at).position === "fixed");
}

/**
 * The element to name as covering `target`: the outermost positioned one around `hit`. An ancestor
 * of the target is not a cover; it is hit only where the target is clipped.
 */
export function coverOf(hit: Element, target: Element) {
  const around = ancestry(target);
  const own = ancestry(hit).filter((at) => !around.includes(at));
  return (
    own.findLast((at) => /fixed|sticky|absolute/.test(getComputedStyle(at).position)) ?? own[0]
  );
}

/** The element at a point, or null if the point is outside the viewport. */
export function idAt(x: number, y: number) {
  const inside = x >= 0 && y >= 0 && x < innerWidth && y < innerHeight;
  const hit = elementAt(x, y) ?? (inside ? document.documentElement : null);
  return hit && idOf(hit);
}

export function isHovered() {
  return document.documentElement.matches(":hover");
}
