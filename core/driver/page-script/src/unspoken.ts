// Tells content from decoration among what `aria-hidden` or `inert` keeps from screen readers.

import { attributeOf, matchesSelector } from "./dom.ts";
import type { Entry } from "./entries.ts";
import { CONTROLS } from "./hit-test.ts";
import type { Place } from "./sight.ts";
import { HIDDEN, INVISIBLE } from "./style.ts";

/** With this many letters, a text is neither an icon nor a short repeat. */
const ENOUGH = 200;
/** A frame or canvas with a shorter side than this, in pixels, is an ornament. */
const SMALLEST_PICTURE = 48;
const ICON_FONT = /icon|symbol|glyph|awesome/i;

type Entries = { has(entry: Entry): boolean };

/**
 * Whether it shows words or a control. It doesn't if its word is an icon's ligature, or if text
 * for screen readers beside it says the same.
 */
export function isContent({ entry, parent }: Place, unseen: Entries, forReaders: Entries) {
  const { letters, usable, writers } = gather(entry, unseen);
  if (usable) return true;
  if (letters === "" || writers.every(isLigature)) return false;
  const siblings = parent?.entry.children ?? [];
  const at = siblings.indexOf(entry);
  return ![siblings[at - 1], siblings[at + 1]].some(
    (other) => other && forReaders.has(other) && gather(other, unseen).letters.includes(letters),
  );
}

function gather(root: Entry, unseen: Entries) {
  const found = { letters: "", usable: false, writers: [] as Entry[] };
  const stack: (Entry | string)[] = [root];
  for (let at = stack.pop(); at !== undefined; at = stack.pop()) {
    if (typeof at === "string") {
      found.letters += at.replace(/[^\p{L}\p{N}]/gu, "").toLowerCase();
      if (found.letters.length >= ENOUGH) break;
    } else if (at.style !== HIDDEN && !unseen.has(at)) {
      const drawn = !(at.style & INVISIBLE) && !/^(?:title|desc)$/.test(at.tag);
      if (drawn && isUsable(at)) return { ...found, usable: true };
      let child = at.children.length;
      for (const part of at.content.toReversed()) {
        if (typeof part === "number") {
          stack.push(at.children[--child] ?? "");
        } else if (drawn && part.trim() !== "") {
          stack.push(part);
          found.writers.push(at);
        }
      }
    }
  }
  return found;
}

function isUsable({ element, tag }: Entry) {
  if (element instanceof SVGElement) return false;
  if (/^(?:canvas|iframe|embed|object)$/.test(tag)) {
    return Math.min(element.clientWidth, element.clientHeight) >= SMALLEST_PICTURE;
  }
  // A wordless link that the keyboard skips repeats one nearby, as a card's picture does.
  return matchesSelector(element, CONTROLS) && !matchesSelector(element, 'a[tabindex="-1"]');
}

/** An icon font draws a word such as `arrow_back` as one picture. */
function isLigature({ element, computed, content }: Entry) {
  if (!computed || !/^\s*[a-z][a-z\d_]+\s*$/.test(content.join(""))) return false;
  const [font = ""] = computed.fontFamily.split(",");
  return ICON_FONT.test(font) || ICON_FONT.test(attributeOf(element, "class") ?? "");
}
