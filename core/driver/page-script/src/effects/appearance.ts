// Changes that a person sees and a tree doesn't show: a drawing, a class, a style, a size.

import { attributeOf } from "../dom.ts";
import { idOf } from "../entries.ts";
import type { Restyling } from "../generated/messages.ts";
import { action } from "./action.ts";

const MOST_KEPT = 50;

/** The action's target when the first input reached it. */
let before: { element: Element; size: string; drawing: string } | null = null;
/** What the class and the style were of each element whose class or style the action changed. */
const restyled = new Map<Element, Map<"class" | "style", string>>();

function sizeOf(element: Element) {
  return element instanceof HTMLElement ? `${element.offsetWidth}x${element.offsetHeight}` : "";
}

function drawingOf(element: Element) {
  try {
    return element instanceof HTMLCanvasElement ? element.toDataURL() : "";
  } catch {
    // It holds a picture from another site, and can't be read.
    return "";
  }
}

export function noteInput(event: Event) {
  const [element] = event.composedPath();
  if (!event.isTrusted || action.idle || !(element instanceof Element)) return;
  action.target = element;
  before ??= { element, size: sizeOf(element), drawing: drawingOf(element) };
}

/** Takes in one of the action's changes. */
export function noteForAppearance({ attributeName, oldValue }: MutationRecord, element: Element) {
  // What the pointer's arrival does is not what the press did.
  if (!before || (attributeName !== "class" && attributeName !== "style")) return;
  const old = restyled.get(element) ?? new Map();
  if (!old.has(attributeName)) old.set(attributeName, oldValue ?? "");
  if (restyled.size < MOST_KEPT) restyled.set(element, old);
}

export function forgetAppearance() {
  before = action.target = null;
  restyled.clear();
}

/** The change that is nearest to the action's target. */
export function restyling(): Restyling | undefined {
  const target = before?.element;
  if (!before || !target?.isConnected) return;
  if (drawingOf(target) !== before.drawing) return { element: idOf(target), what: "drawing" };
  const differing = [...restyled].flatMap(([element, old]) =>
    [...old]
      .filter(([name, value]) => (attributeOf(element, name) ?? "") !== value)
      .filter(() => element.isConnected && element.checkVisibility())
      .map(([what]) => ({ element, what })),
  );
  const nearest = differing.find(({ element }) => element === target) ?? differing[0];
  if (nearest) return { element: idOf(nearest.element), what: nearest.what };
  return sizeOf(target) === before.size ? undefined : { element: idOf(target), what: "size" };
}
