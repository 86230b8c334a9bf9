// Controls that hold a number and take no text: a range input, and an element whose role is
// `slider` or `spinbutton`.

import { nextFrame } from "./animation.ts";
import { isEditable } from "./controls.ts";
import { elementOf } from "./entries.ts";
import { elementAt } from "./flat-tree.ts";
import type { Point, RangePreset, Slider } from "./generated/messages.ts";
import { reaches } from "./hit-test.ts";

/** How many frames a control gets to show the effect of a key or a move. */
const RESPONSE_FRAMES = 8;

function isRange(element: Element): element is HTMLInputElement {
  return element instanceof HTMLInputElement && element.type === "range";
}

export function isSlider(element: Element) {
  if (element instanceof HTMLInputElement) return isRange(element);
  return element.matches("[role=slider], [role=spinbutton]") && !isEditable(element);
}

function numberIn(text: string | null) {
  const number = Number.parseFloat(text ?? "");
  return Number.isFinite(number) ? number : undefined;
}

export function boundsOf(slider: Element): [min: number, max: number] {
  const names = isRange(slider) ? ["min", "max"] : ["aria-valuemin", "aria-valuemax"];
  const [min, max] = names.map((name) => numberIn(slider.getAttribute(name)));
  return isRange(slider) ? [min ?? 0, max ?? 100] : [min ?? -Infinity, max ?? Infinity];
}

export function numberOf(slider: Element) {
  if (isRange(slider)) return slider.valueAsNumber;
  return numberIn(slider.getAttribute("aria-valuenow")) ?? numberIn(slider.textContent) ?? 0;
}

export function sliderState(slider: Element): Slider {
  const native = isRange(slider);
  const { writingMode, direction } = getComputedStyle(slider);
  const spins = slider.matches("[role=spinbutton]");
  const vertical = native
    ? writingMode !== "horizontal-tb"
    : spins || slider.matches("[aria-orientation=vertical]");
  const reversed = vertical ? native && direction === "ltr" : direction === "rtl";
  const thumb = spins ? null : thumbOf(slider, vertical, direction === "rtl");
  const reachable = thumb && reaches(elementAt(...thumb), slider);
  return { native, vertical, reversed, now: numberOf(slider), thumb: reachable ? thumb : null };
}

/** Whatever its size, a range's thumb covers the point that is as far along as the value. */
function thumbOf(slider: Element, vertical: boolean, fromEnd: boolean): Point | null {
  const { x, y, width, height } = slider.getBoundingClientRect();
  if (!isRange(slider)) return [x + width / 2, y + height / 2];
  const [min, max] = boundsOf(slider);
  const length = vertical ? height : width;
  if (length < 10 || max <= min) return null;
  const part = (slider.valueAsNumber - min) / (max - min);
  const along = 4 + (length - 8) * (fromEnd ? 1 - part : part);
  return vertical ? [x + width / 2, y + along] : [x + along, y + height / 2];
}

/** The slider, once its number differs from `before` or has had time to. */
export async function readSlider(id: number, before: number | null) {
  const slider = elementOf(id);
  for (let frames = 0; frames < RESPONSE_FRAMES && numberOf(slider) === before; frames++) {
    await nextFrame();
  }
  return sliderState(slider);
}

/** Puts a range, with no event, one step away from `wanted`, so that one key does the rest. */
export function presetRange(id: number, wanted: number): RangePreset {
  const range = elementOf(id) as HTMLInputElement;
  const [min, max] = boundsOf(range);
  range.valueAsNumber = wanted;
  const goal = range.valueAsNumber;
  const step = range.step === "any" ? (max - min) / 100 : (numberIn(range.step) ?? 1);
  const below = Number((goal - step).toPrecision(14));
  range.valueAsNumber = below >= min ? below : Number((goal + step).toPrecision(14));
  return { goal, now: range.valueAsNumber };
}

export function restoreRange(id: number, value: number) {
  (elementOf(id) as HTMLInputElement).valueAsNumber = value;
}
