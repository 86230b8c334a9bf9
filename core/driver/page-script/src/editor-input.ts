// Editors that draw their text themselves and take keys through something unseen: a hidden
// `<textarea>`, or an element with an `EditContext`.

import { elementOf } from "./entries.ts";
import { ancestry, flatParent } from "./flat-tree.ts";
import type { FieldValue } from "./generated/messages.ts";

/** A box with a side shorter than this, in pixels, can't be where a person reads text. */
const SMALLEST = 8;

export function hasEditContext(element: Element) {
  return Boolean((element as { editContext?: unknown }).editContext);
}

function isRoomy(element: Element) {
  const { width, height } = element.getBoundingClientRect();
  return Math.min(width, height) >= SMALLEST;
}

function isUnseen(input: Element) {
  const { opacity, position, zIndex } = getComputedStyle(input);
  // An editor keeps its input at the caret. One that is in the flow is a field that is folded away.
  if (!hasEditContext(input) && position !== "absolute" && position !== "fixed") return false;
  const parent = flatParent(input);
  const clipped = parent && !isRoomy(parent) && getComputedStyle(parent).overflow !== "visible";
  const away = input.getBoundingClientRect().right + scrollX < -500;
  return !isRoomy(input) || clipped || away || opacity === "0" || Number(zIndex) < 0;
}

/** The box in which an editor draws its text, if `input` is what takes that editor's keys. */
export function editorOf(input: Element): Element | null {
  const hasContext = hasEditContext(input);
  if (!(hasContext || input instanceof HTMLTextAreaElement) || !input.checkVisibility())
    return null;
  if (!isUnseen(input)) return hasContext ? input : null;
  const box = ancestry(flatParent(input)).find(isRoomy);
  return box && box !== document.body && box !== document.documentElement ? box : null;
}

/** What takes the keys of the editor that `element` is, is part of, or wraps. */
export function editorInputFor(element: Element) {
  const inputs = [...element.ownerDocument.querySelectorAll("textarea, [role=textbox]")];
  const related = inputs.filter((input) => {
    const editor = editorOf(input);
    return editor && (editor.contains(element) || element.contains(editor));
  });
  // An editor may keep a second, read-only field for input methods.
  const usable = related.filter((input) => input.getAttribute("aria-hidden") !== "true");
  return usable.length === 1 ? (usable[0] ?? null) : null;
}

/**
 * Offers text to the editor as a paste, and says whether it took it. Typed text would be indented
 * and have its brackets closed, and a trusted paste would overwrite the clipboard.
 */
export function pasteInto(id: number, text: string) {
  const clipboardData = new DataTransfer();
  clipboardData.setData("text/plain", text);
  const options = { clipboardData, bubbles: true, cancelable: true, composed: true };
  return !elementOf(id).dispatchEvent(new ClipboardEvent("paste", options));
}

/** Compares `wanted` with what the editor draws, which for a long text is only the last lines. */
export function compareDrawn(input: Element, editor: Element, wanted: string): FieldValue {
  if (input instanceof HTMLTextAreaElement && input.value === wanted) {
    return { value: wanted, same: true };
  }
  // Text on a canvas can't be read back.
  if (editor.textContent.trim() === "" && wanted !== "") {
    if (editor.matches("canvas, :has(canvas)")) return { value: null, same: true };
  }
  const bare = (text: string) => text.replace(/[\s\u200b-\u200d]/g, "");
  const drawn = bare(editor.textContent);
  if (wanted.split("\n").every((line) => drawn.includes(bare(line)))) {
    return { value: wanted, same: true };
  }
  return { value: null, same: drawn.includes(bare(wanted.trim().split(/\s/).at(-1) ?? "")) };
}
