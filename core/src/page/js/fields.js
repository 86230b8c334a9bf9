// Getting fields ready for trusted input, and reading back what it did.

const FIELDS =
  "input:not([type=hidden]), textarea, select, [contenteditable]:not([contenteditable=false])";
const TOGGLES = "input[type=checkbox i], input[type=radio i], [aria-checked], [aria-pressed]";
const UNFILLABLE = setOf("checkbox radio file button submit reset image hidden");
/** @type {Record<string, string>} Inputs that take no text, with an example of each one's format. */
const FORMATS = {
  date: "2026-01-31",
  time: "13:45",
  "datetime-local": "2026-01-31T13:45",
  month: "2026-01",
  week: "2026-W05",
  color: "#ff8800",
  range: "50",
};

/**
 * The element if it matches, else the control that it labels or the only match that it wraps.
 * @param {Element} element
 * @param {string} selector
 */
function meant(element, selector) {
  if (fits(element, selector)) return element;
  const labelled = element.closest("label")?.control;
  if (labelled?.matches(selector)) return labelled;
  const inside = (shadowOf(element) ?? element).querySelectorAll(selector);
  return inside.length === 1 ? (inside[0] ?? null) : null;
}

/** @param {Element} element */
function fieldOf(element) {
  return isEditable(element) ? element : (meant(element, FIELDS) ?? element);
}

/** @param {number} id */
function fieldId(id) {
  return idOf(fieldOf(elementOf(id)));
}

/** @param {Element} element */
function toggleOf(element) {
  const role = "[role=checkbox], [role=radio], [role=switch]";
  return meant(element, `${TOGGLES}, ${role}`) ?? element.closest(`${TOGGLES}, ${role}`);
}

/** @param {number} id */
function toggleId(id) {
  const toggle = toggleOf(elementOf(id));
  return toggle && idOf(toggle);
}

/** @param {Element} toggle */
function isChecked(toggle) {
  if (toggle instanceof HTMLInputElement) return toggle.checked;
  return (toggle.getAttribute("aria-checked") ?? toggle.getAttribute("aria-pressed")) === "true";
}

/** @param {Element} element */
function isDisabled(element) {
  const control = element instanceof HTMLLabelElement ? element.control : null;
  return [...lineage(element), ...(control ? [control] : [])].some((at) =>
    fits(at, ':disabled:not(fieldset), [aria-disabled="true"]'),
  );
}

/** @param {Element} element */
function isReadOnly(element) {
  return fits(element, 'input[readonly], textarea[readonly], [aria-readonly="true"]');
}

/**
 * An input's type, or any other element's tag.
 * @param {Element} element
 */
function inputType(element) {
  return element instanceof HTMLInputElement ? element.type : tagOf(element);
}

/**
 * Why the element can't be filled with `value`, if it can't.
 * @param {number} id
 * @param {string} value
 */
function fillProblem(id, value) {
  const field = elementOf(id);
  const type = inputType(field);
  if (isReadOnly(field)) return { problem: "readonly" };
  if (UNFILLABLE.has(type) || !(isEditable(field) || fits(field, "input, textarea"))) {
    return { problem: "unfillable", type };
  }
  if (!(field instanceof HTMLInputElement) || !(type in FORMATS || type === "number")) return null;
  const probe = document.createElement("input");
  probe.type = type === "range" ? "number" : type;
  probe.value = value;
  if (type === "range") {
    const [min, max] = [Number(field.min || 0), Number(field.max || 100)];
    const valid = probe.valueAsNumber >= min && probe.valueAsNumber <= max;
    return valid ? null : { problem: "malformed", type, example: `a number from ${min} to ${max}` };
  }
  const valid =
    type === "color" ? /^#[0-9a-f]{6}$/i.test(value) : value === "" || probe.value !== "";
  return valid ? null : { problem: "malformed", type, example: FORMATS[type] ?? "12.5" };
}

/**
 * Focuses the element and says whether that held.
 * @param {number} id
 * @param {"all" | "end" | "keep"} caret What to select. `end` leaves an existing caret alone.
 */
async function focusOn(id, caret) {
  const element = /** @type {HTMLElement} */ (elementOf(id));
  const host = /** @type {HTMLElement} */ (lineage(element).find(isEditingHost) ?? element);
  const had = focusedElement() === host;
  host.focus?.({ preventScroll: true });
  if (!lineage(focusedElement()).includes(host)) return false;
  if (caret === "keep" || (caret === "end" && had)) return true;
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

/**
 * Sets an input that takes no text, such as a date, and says whether it was one.
 * @param {number} id
 * @param {string} value
 */
function setPicked(id, value) {
  const field = elementOf(id);
  if (!(field instanceof HTMLInputElement && field.type in FORMATS)) return false;
  field.value = value;
  field.dispatchEvent(new Event("input", { bubbles: true, composed: true }));
  field.dispatchEvent(new Event("change", { bubbles: true }));
  return true;
}

/**
 * What the field holds, and whether that is `wanted`.
 * @param {number} id
 * @param {string} wanted
 */
function holds(id, wanted) {
  const field = elementOf(id);
  if (isSecret(field)) {
    return { value: null, same: /** @type {HTMLInputElement} */ (field).value === wanted };
  }
  const value = shownValue(field) ?? "";
  // An editor keeps the words but lays out the white space its own way.
  const words = (/** @type {string} */ text) => text.trim().split(/\s+/).join(" ");
  return { value, same: isEditable(field) ? words(value) === words(wanted) : value === wanted };
}

/** The focused element, and what typing would do there. */
function focusState() {
  const element = focusedElement();
  if (!element || (element === document.body && !isEditable(element))) return null;
  return {
    id: idOf(element),
    readonly: isReadOnly(element),
    wordless: fits(element, "a[href], summary") || UNFILLABLE.has(inputType(element)),
    secret: isSecret(element),
    limited: element.hasAttribute("maxlength"),
  };
}

/**
 * The file input that the element is or stands for.
 * @param {number} id
 */
function fileInput(id) {
  const input = /** @type {HTMLInputElement | null} */ (meant(elementOf(id), "input[type=file i]"));
  return input && { id: idOf(input), multiple: input.multiple, disabled: isDisabled(input) };
}

/**
 * The options of the `<select>` that the element is or stands for.
 * @param {number} id
 */
function selectState(id) {
  const select = meant(elementOf(id), "select");
  if (!(select instanceof HTMLSelectElement)) return null;
  return {
    id: idOf(select),
    multiple: select.multiple,
    dropdown: !select.multiple && select.size <= 1,
    mac: navigator.platform.startsWith("Mac"),
    options: [...select.options].map((option) => ({
      id: idOf(option),
      value: option.value,
      label: option.label,
      disabled: option.matches(":disabled") || getComputedStyle(option).display === "none",
      selected: option.selected,
    })),
  };
}

/**
 * Moves a drop-down's selection with no event.
 * @param {number} id
 * @param {number} index
 */
function presetSelect(id, index) {
  /** @type {HTMLSelectElement} */ (elementOf(id)).selectedIndex = index;
}

/** @type {{ seen: boolean, stop: AbortController } | null} */
let changeWatch = null;

/**
 * With an id, starts watching for that element's `input` event. Says whether the last one came.
 * @param {number | null} id
 */
function watchInput(id) {
  const seen = changeWatch?.seen ?? false;
  changeWatch?.stop.abort();
  changeWatch = null;
  if (id === null) return seen;
  const element = elementOf(id);
  const current = { seen: false, stop: new AbortController() };
  const mark = (/** @type {Event} */ event) => {
    current.seen ||= event.target === element;
  };
  element
    .getRootNode()
    .addEventListener("input", mark, { capture: true, signal: current.stop.signal });
  changeWatch = current;
  return seen;
}
