// Form controls: which one an element stands for, and what state it is in.

import { matchesSelector, tagOf } from "./dom.ts";
import { editorInputFor, hasEditContext } from "./editor-input.ts";
import { elementOf, idOf } from "./entries.ts";
import { ancestry, shadowOf } from "./flat-tree.ts";
import { isSecret } from "./passwords.ts";

const FIELDS =
  "input:not([type=hidden]), textarea, select, [contenteditable]:not([contenteditable=false])";
const TOGGLES = "input[type=checkbox i], input[type=radio i], [aria-checked], [aria-pressed]";

export function isEditingHost(element: Element) {
  return isEditable(element) && !isEditable(element.parentElement);
}

export function isEditable(element: Element | null) {
  return element instanceof HTMLElement && element.isContentEditable;
}

/** What a field holds, or null if it is no field. A password is masked. */
export function shownValue(element: Element) {
  if (element instanceof HTMLInputElement) {
    if (isSecret(element)) return element.value && "••••";
    if (element.type === "file") return [...(element.files ?? [])].map((f) => f.name).join(", ");
  }
  if (matchesSelector(element, "progress:indeterminate")) return null;
  if (matchesSelector(element, "input, textarea, select, option, output, progress, meter")) {
    return String((element as HTMLInputElement).value);
  }
  // biome-ignore lint/performance/useDomNodeTextContent: only innerText keeps an editor's lines.
  return isEditable(element) ? (element as HTMLElement).innerText.trim() : null;
}

/** The element if it matches, else the control that it labels or the only match that it wraps. */
export function controlFor(element: Element, selector: string) {
  if (matchesSelector(element, selector)) return element;
  const labelled = element.closest("label")?.control;
  if (labelled?.matches(selector)) return labelled;
  const inside = (shadowOf(element) ?? element).querySelectorAll(selector);
  return inside.length === 1 ? (inside[0] ?? null) : null;
}

export function fieldOf(element: Element) {
  return isEditable(element) ? element : (controlFor(element, FIELDS) ?? element);
}

/** What takes the keys for an element: a field, a slider, an editor's input or an editor's frame. */
export function fieldId(id: number) {
  const element = elementOf(id);
  const field = fieldOf(element);
  if (isEditable(field) || hasEditContext(field)) return idOf(field);
  if (matchesSelector(field, FIELDS) && (field === element || field.checkVisibility())) {
    return idOf(field);
  }
  // Something that takes the focus itself, such as a dialog, is meant for itself.
  if (matchesSelector(element, "a[href], button, [tabindex]")) return idOf(field);
  const frame = controlFor(element, "iframe") as HTMLIFrameElement | null;
  const editorFrame = frame?.contentDocument?.body?.isContentEditable ? frame : null;
  const slider = controlFor(element, "[role=slider], [role=spinbutton]");
  return idOf(editorInputFor(element) ?? slider ?? editorFrame ?? field);
}

/** The body, if the whole document is an editor. */
export function editableBody() {
  return isEditable(document.body) ? idOf(document.body) : null;
}

export function focusableId(id: number) {
  const element = elementOf(id);
  const takesFocus = (it: Element) =>
    matchesSelector(it, `${FIELDS}, a[href], button, summary, iframe, [tabindex]`);
  const inner = takesFocus(element) ? element : fieldOf(element);
  const control = ancestry(inner).find((it) =>
    matchesSelector(it, "a[href], button, summary, [role][tabindex]:not([tabindex='-1'])"),
  );
  return idOf(takesFocus(inner) ? inner : (control ?? element));
}

export function toggleOf(element: Element) {
  const role = "[role=checkbox], [role=radio], [role=switch]";
  return controlFor(element, `${TOGGLES}, ${role}`) ?? element.closest(`${TOGGLES}, ${role}`);
}

export function toggleId(id: number) {
  const toggle = toggleOf(elementOf(id));
  return toggle && idOf(toggle);
}

export function isChecked(toggle: Element) {
  if (toggle instanceof HTMLInputElement) return toggle.checked;
  return (toggle.getAttribute("aria-checked") ?? toggle.getAttribute("aria-pressed")) === "true";
}

export function isMixed(toggle: Element) {
  if (toggle instanceof HTMLInputElement && toggle.indeterminate) return toggle.type === "checkbox";
  return matchesSelector(toggle, "[aria-checked=mixed], [aria-pressed=mixed]");
}

export function isDisabled(element: Element) {
  const control = element instanceof HTMLLabelElement ? element.control : null;
  return [...ancestry(element), ...(control ? [control] : [])].some((at) =>
    matchesSelector(at, ':disabled:not(fieldset), [aria-disabled="true"]'),
  );
}

export function isReadOnly(element: Element) {
  return matchesSelector(element, 'input[readonly], textarea[readonly], [aria-readonly="true"]');
}

/** An input's type, or any other element's tag. */
export function inputType(element: Element) {
  return element instanceof HTMLInputElement ? element.type : tagOf(element);
}
