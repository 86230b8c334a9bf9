// Whether boxes that stand side by side or one above the other are listed in that order.

import { ancestry } from "./layout.mjs";

/**
 * Pairs of texts whose boxes are siblings, where the one that is read first is listed second. Only
 * a text that occurs once, on the page and in the snapshot, can be placed.
 */
export function misplaced(due, texts, lines) {
  const listed = lines.map((line) => line.letters).join(" ");
  const painted = texts.map((text) => text.letters).join(" ");
  const once = (all, letters) => all.indexOf(letters) === all.lastIndexOf(letters);
  // For each parent, one text of each child.
  const families = new Map();
  for (const text of due) {
    const at = listed.indexOf(text.letters);
    if (at < 0 || !once(listed, text.letters) || !once(painted, text.letters)) continue;
    const line = ancestry(text.node);
    // A label or a caption is listed as the name of something else.
    if (line.some(({ name }) => /^(label|legend|caption|figcaption|::marker)$/.test(name)))
      continue;
    const named = line.findLastIndex(isNamedByContent);
    for (const box of line.slice(Math.max(named, 1))) {
      if (!box.box || !box.parent || !isStacked(box)) continue;
      const family =
        families.get(box.parent) ?? families.set(box.parent, new Map()).get(box.parent);
      if (!family.has(box)) family.set(box, { ...text, at, outer: box });
    }
  }
  return [...families].flatMap(([parent, family]) => {
    const members = [...family.values()].sort((a, b) => a.at - b.at);
    const swapped = (later, index) =>
      index > 0 && precedes(later.outer, members[index - 1].outer, parent);
    return members.flatMap((later, index) =>
      swapped(later, index) ? [[later, members[index - 1]]] : [],
    );
  });
}

/** An accessible name follows the markup. */
function isNamedByContent({ name, attributes }) {
  const role = /^(button|link|tab|option|menuitem\w*|treeitem|heading|checkbox|radio|switch)$/;
  return /^(a|button|summary|h[1-6])$/.test(name) || role.test(attributes.role);
}

function isStacked({ style, box }) {
  const floats = style.float !== "none" || /fixed|sticky/.test(style.position);
  return !floats && style.display !== "inline" && box.width * box.height > 0;
}

/** Whether `a` is plainly read before `b`. A badge or a popup has no place among flowing boxes. */
function precedes(a, b, parent) {
  if ((a.style.position === "absolute") !== (b.style.position === "absolute")) return false;
  const level = Math.abs(a.box.top - b.box.top) < 2 && Math.abs(a.box.bottom - b.box.bottom) < 2;
  const [first, second] = parent.style?.direction === "rtl" ? [b.box, a.box] : [a.box, b.box];
  if (level) return first.right <= second.left + 1;
  const aligned = a.box.left < b.box.right && b.box.left < a.box.right;
  return aligned && a.box.bottom <= b.box.top + 1;
}
