// The pop-up list of a combo box that is made of plain elements.

import { nextFrame } from "./animation.ts";
import { isVisible } from "./boxes.ts";
import { fieldOf, isDisabled, isReadOnly } from "./controls.ts";
import { byId, elementOf, idOf } from "./entries.ts";
import { ancestry } from "./flat-tree.ts";
import type { ComboBox, SelectOption } from "./generated/messages.ts";

/** How many ancestors of an option, or of an unseen list, can still be part of the pop-up. */
const POPUP_DEPTH = 6;

export function comboBox(id: number): ComboBox {
  const control = elementOf(id);
  const field = fieldOf(control);
  const types = field instanceof HTMLInputElement && /^(text|search|email|url)$/.test(field.type);
  const says = (selector: string) => control.matches(selector) || field.matches(selector);
  return {
    expanded: says("[aria-expanded=true]"),
    suggests: says("[role=combobox], [aria-autocomplete]:not([aria-autocomplete=none])"),
    filter: types && !isReadOnly(field) ? { id: idOf(field), text: field.value } : null,
    rows: rowsOf(listOf(control) ?? listOf(field), control),
  };
}

function listOf(control: Element) {
  const root = control.getRootNode() as Document | ShadowRoot;
  const ids = ["aria-controls", "aria-owns"].map((name) => control.getAttribute(name) ?? "");
  const lists = ids.flatMap((them) => them.split(/\s+/)).map((id) => root.getElementById(id));
  return lists.find((list) => list?.checkVisibility()) ?? undefined;
}

function hasArea(element: Element) {
  const { width, height } = element.getBoundingClientRect();
  return width > 1 && height > 1;
}

/**
 * The rows that a person sees, where those have no role. A virtual list may keep its real options
 * in a box of no size, for screen readers, and draw plain rows beside it.
 */
function rowsOf(list: Element | undefined, control: Element): SelectOption[] | null {
  if (!list) return null;
  const isUnseen = !hasArea(list) && getComputedStyle(list).overflow !== "visible";
  const roles = "[role=listbox], [role=option], [role^=menu]";
  if (!isUnseen && (list.matches(roles) || list.querySelector(roles))) return null;
  const popup = ancestry(list).slice(0, POPUP_DEPTH).find(hasArea);
  if (!popup || popup.contains(control)) return isUnseen ? [] : null;
  const drawn = (selector: string) =>
    [...popup.querySelectorAll(selector)].filter(
      (row) => !(isUnseen && list.contains(row)) && row.textContent.trim() && isVisible(row),
    );
  const kinds = ["[aria-selected]", "li", isUnseen ? ":not(:has(*))" : ":scope > *"];
  const rows = kinds.map(drawn).find((found) => found.length > 0) ?? [];
  return rows.map((row) => {
    const label = row.textContent.trim().replace(/\s+/g, " ");
    const selected = row.getAttribute("aria-selected") === "true";
    return { id: idOf(row), value: label, label, disabled: isDisabled(row), selected };
  });
}

/**
 * Scrolls the list that shows these options to its top, or else on to the last of them, and says
 * whether it moved.
 */
export async function scrollOptions(ids: number[], toTop: boolean) {
  const options = ids.flatMap((id) => byId.get(id)?.element ?? []).filter((it) => it.isConnected);
  const box = ancestry(options[0] ?? null)
    .slice(1, POPUP_DEPTH)
    .find((at) => at.scrollHeight > at.clientHeight + 1 && clips(at));
  if (!box) return false;
  const before = box.scrollTop;
  box.scrollTo({ top: toTop ? 0 : before + stride(box, options), behavior: "instant" });
  if (box.scrollTop === before) return false;
  await nextFrame();
  return true;
}

function clips(box: Element) {
  const isPage = box === document.body || box === document.documentElement;
  return !isPage && getComputedStyle(box).overflowY !== "visible";
}

/** How far the list can move without passing an option that has not been drawn yet. */
function stride(box: Element, options: Element[]) {
  const { top } = box.getBoundingClientRect();
  const rows = options.map((it) => it.getBoundingClientRect()).sort((a, b) => a.top - b.top);
  let reach = top + box.clientHeight * 0.8;
  // A list may keep its chosen option drawn however far away that is.
  for (const row of rows) if (row.top <= reach + 2 * row.height) reach = Math.max(reach, row.top);
  return reach - top;
}
