// Getting fields ready for trusted input, and reading back what it did.

import { nextFrame } from "./animation.ts";
import { isPartOfCode, roomIn } from "./auto-advance.ts";
import {
  controlFor,
  inputType,
  isDisabled,
  isEditable,
  isEditingHost,
  isReadOnly,
  shownValue,
} from "./controls.ts";
import { matchesSelector } from "./dom.ts";
import { compareDrawn, editorOf } from "./editor-input.ts";
import { elementOf, idOf } from "./entries.ts";
import { ancestry, focusedElement } from "./flat-tree.ts";
import type {
  CaretPlacement,
  FieldKind,
  FieldValue,
  FileInput,
  FillProblem,
  Focus,
} from "./generated/messages.ts";
import { isSecret } from "./passwords.ts";
import { boundsOf, isSlider, numberOf } from "./slider.ts";
import { setOf } from "./word-set.ts";

const UNFILLABLE = setOf("checkbox radio file button submit reset image hidden");
/** Inputs that take no text, with an example of each one's format. */
const FORMATS: Record<string, string> = {
  date: "2026-01-31",
  time: "13:45",
  "datetime-local": "2026-01-31T13:45",
  month: "2026-01",
  week: "2026-W05",
  color: "#ff8800",
};

/** Why the element can't be filled with `value`, if it can't. */
export function fillProblem(id: number, value: string): FillProblem | null {
  const field = elementOf(id);
  const type = inputType(field);
  if (isReadOnly(field)) return { problem: "readonly" };
  if (isSlider(field)) return sliderProblem(field, value);
  const takesText =
    isEditable(field) || matchesSelector(field, "input, textarea") || editorOf(field);
  if (UNFILLABLE.has(type) || !takesText) return { problem: "unfillable", type };
  if (!(field instanceof HTMLInputElement) || !(type in FORMATS || type === "number")) return null;
  const probe = document.createElement("input");
  probe.type = type;
  probe.value = value;
  const valid =
    type === "color" ? /^#[0-9a-f]{6}$/i.test(value) : value === "" || probe.value !== "";
  return valid ? null : { problem: "malformed", type, example: FORMATS[type] ?? "12.5" };
}

function sliderProblem(slider: Element, value: string): FillProblem | null {
  const probe = document.createElement("input");
  probe.type = "number";
  probe.value = value;
  const [min, max] = boundsOf(slider);
  if (probe.valueAsNumber >= min && probe.valueAsNumber <= max) return null;
  const example = Number.isFinite(max - min) ? `a number from ${min} to ${max}` : "12";
  return { problem: "malformed", type: slider.getAttribute("role") ?? "range", example };
}

/** How the field takes its value. */
export function fieldKind(id: number): FieldKind {
  const field = elementOf(id);
  if (isSlider(field)) return "slider";
  if (editorOf(field)) return "editor";
  return inputType(field) in FORMATS ? "picker" : "text";
}

/**
 * Focuses the element and says whether that held.
 * @param caret What to select. `end` leaves an existing caret alone.
 */
export async function focusOn(id: number, caret: CaretPlacement) {
  const element = elementOf(id) as HTMLElement;
  const host = (ancestry(element).find(isEditingHost) ?? element) as HTMLElement;
  const had = focusedElement() === host;
  host.focus?.({ preventScroll: true });
  if (!ancestry(focusedElement()).includes(host)) return false;
  if (caret === "keep" || (caret === "end" && had)) return true;
  // Such an editor keeps its own caret, and its input holds only a scrap of the text.
  if (editorOf(element)) return true;
  if (element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement) {
    element.select();
    // `setSelectionRange` throws on email and number fields.
    if (caret === "end") getSelection()?.modify("move", "forward", "documentboundary");
  } else if (isEditable(element)) {
    getSelection()?.selectAllChildren(element);
    if (caret === "end") getSelection()?.collapseToEnd();
    // Rich-text editors learn of the selection from an event.
    await nextFrame();
  }
  return true;
}

/** Sets an input that takes no text, such as a date. */
export function setPickerValue(id: number, value: string) {
  const field = elementOf(id) as HTMLInputElement;
  field.value = value;
  field.dispatchEvent(new Event("input", { bubbles: true, composed: true }));
  field.dispatchEvent(new Event("change", { bubbles: true }));
}

/** What the field holds, and whether that is `wanted`. */
export function compareValue(id: number, wanted: string): FieldValue {
  const field = elementOf(id);
  if (isSecret(field)) {
    return { value: null, same: (field as HTMLInputElement).value === wanted };
  }
  if (isSlider(field)) {
    return { value: String(numberOf(field)), same: numberOf(field) === Number(wanted) };
  }
  const editor = editorOf(field);
  if (editor) return compareDrawn(field, editor, wanted);
  const value = shownValue(field) ?? "";
  // An editor keeps the words but lays out the white space its own way.
  const words = (text: string) => text.trim().split(/\s+/).join(" ");
  return { value, same: isEditable(field) ? words(value) === words(wanted) : value === wanted };
}

/** The focused element, and what typing would do there. */
export function focusState(): Focus | null {
  const element = focusedElement();
  if (!element || (element === document.body && !isEditable(element))) return null;
  return {
    id: idOf(element),
    readonly: isReadOnly(element),
    wordless: matchesSelector(element, "a[href], summary") || UNFILLABLE.has(inputType(element)),
    secret: isSecret(element),
    room: roomIn(element),
    partOfCode: isPartOfCode(element),
  };
}

/** The file input that the element is or stands for. */
export function fileInput(id: number): FileInput | null {
  const input = controlFor(elementOf(id), "input[type=file i]") as HTMLInputElement | null;
  return input && { id: idOf(input), disabled: isDisabled(input) };
}
