// Whether an element can receive the pointer, and where.

import { holdsStill, mayBeMoving } from "./animation.ts";
import { boxesOf, firstBoxed, imageOf, isDrawn, isVisible, spotsIn } from "./boxes.ts";
import { isDisabled } from "./controls.ts";
import { matchesSelector } from "./dom.ts";
import { editorOf } from "./editor-input.ts";
import { elementOf, idOf } from "./entries.ts";
import { ancestry, elementAt } from "./flat-tree.ts";
import type { AimOptions, AimResult, Point } from "./generated/messages.ts";
import { CONTROLS, coverOf, isFieldDecoration, reaches } from "./hit-test.ts";
import { ownRow } from "./own-row.ts";
import { restingPoint } from "./resting-pointer.ts";

/** Where to scroll an element to. A sticky bar may cover one of these places, but rarely all. */
const ALIGNMENTS: ScrollLogicalPosition[] = ["center", "end", "start"];
/** Not `window === top`: touching `top` creates a script context there that outlives this frame. */
export const IS_TOP = location.ancestorOrigins.length === 0;

/** Points of the viewport that reach the element, best first, or what is wrong. */
export async function aim(id: number, options: AimOptions): Promise<AimResult> {
  const target = elementOf(id);
  const labels = options.keys ? [] : labelsFor(target);
  // A styled checkbox is often hidden or tiny, and people click its label.
  const surfaces = [editorOf(target) ?? target, ...labels].filter(
    options.keys ? isDrawn : isVisible,
  );
  const [first] = surfaces;
  if (!first) return { problem: matchesSelector(target, "select option") ? "option" : "hidden" };
  if (options.enabled && isDisabled(target)) return { problem: "disabled" };
  if (ancestry(target).some((at) => matchesSelector(at, "[inert]"))) return { problem: "inert" };
  if (options.scroll !== null) {
    const block = ALIGNMENTS[options.scroll % ALIGNMENTS.length];
    const largest = surfaces.find((it) => boxesOf(it).some((box) => box.width > 2)) ?? first;
    const shown = imageOf(largest) ?? firstBoxed(ownRow(target)?.label ?? largest);
    shown.scrollIntoView({ block, inline: "center", behavior: "instant" });
  }
  if (options.still && (options.scroll !== null || mayBeMoving(first))) {
    if (!(await holdsStill(first))) return { problem: "moving" };
  }
  if (options.keys && !isVisible(first)) return { points: [] };

  const row = ownRow(target);
  const spots = surfaces.flatMap((surface) => spotsIn(surface, options.position, row?.boxes));
  const points: Point[] = [];
  const fallbacks: Point[] = [];
  let cover: Element | undefined;
  for (const [x, y] of spots) {
    const hit = elementAt(x, y);
    if (!hit) continue;
    if (reaches(hit, target) || (options.keys && isFieldDecoration(hit, target))) {
      // A link or button inside the element would take the click for itself.
      const line = ancestry(hit);
      const surface = line.findIndex((at) => surfaces.includes(at));
      const inner = line.slice(0, Math.max(0, surface));
      const control = inner.find((at) => at !== target && matchesSelector(at, CONTROLS));
      if (control && options.enabled && isDisabled(control) && fills(control, target)) {
        return { problem: "disabled" };
      }
      (control && !holdsAllText(control, target, row?.words) ? fallbacks : points).push([x, y]);
      if (points.length > 0 && IS_TOP) break;
    } else {
      cover ??= coverOf(hit, target);
    }
  }
  if (points.length + fallbacks.length > 0) {
    return {
      points: [...points, ...fallbacks],
      resting: options.keys ? null : restingPoint(target),
    };
  }
  if (cover) return { problem: "covered", by: idOf(cover) };
  // A control that is clipped to nothing, for a drawn one to take its place, still takes keys.
  if (options.keys && boxesOf(first).every((box) => box.width <= 2)) return { points: [] };
  const untouchable = spots.length > 0 && getComputedStyle(target).pointerEvents === "none";
  return { problem: untouchable ? "untouchable" : "outside" };
}

/**
 * Whether a control holds all the text of a tab or list item, so that a click on it is a click on
 * the item.
 */
function holdsAllText(control: Element, wrapper: Element, text = wrapper.textContent) {
  const words = control.textContent.trim();
  const isItem = matchesSelector(
    wrapper,
    "li, [role=tab], [role^=menuitem], [role=option], [role=treeitem]",
  );
  return isItem && words !== "" && words === text.trim();
}

/** Whether a control takes up nearly all of its wrapper, as in a web component. */
function fills(control: Element, wrapper: Element) {
  const [inner, outer] = [control, wrapper].map((it) => it.getBoundingClientRect());
  return inner.width * inner.height >= 0.8 * outer.width * outer.height;
}

function labelsFor(element: Element): Element[] {
  return element instanceof HTMLInputElement ? [...(element.labels ?? [])] : [];
}
