// Guesses where style may have changed, so that a read of a large page can skip most style lookups.

import { changed } from "./changes.ts";
import { ancestry, focusedElement } from "./flat-tree.ts";

/** A change restyles its neighbours too. This many elements around it are read thoroughly. */
const NEIGHBOURHOOD = 1000;
let sheetCount = 0;
/** What was hovered, focused or the URL's target at the last read. */
let highlighted: Element[] = [];

/** The elements under which style is read thoroughly this time. */
export function restyledZones(): Set<Element> {
  const root = document.documentElement;
  const sheets = document.styleSheets.length + document.adoptedStyleSheets.length;
  const hovered = [...document.querySelectorAll(":hover")].pop() ?? null;
  const now = [hovered, focusedElement(), document.querySelector(":target")].flatMap(
    (e) => e ?? [],
  );
  const centres = [...changed.content, ...now, ...highlighted];
  const small = (it: Element) => it.getElementsByTagName("*").length <= NEIGHBOURHOOD;
  const all = !root || changed.styles || sheets !== sheetCount || small(root);
  sheetCount = sheets;
  highlighted = now;
  if (all || centres.length > NEIGHBOURHOOD) return new Set([root]);
  const zones = new Set(changed.attributes);
  for (const centre of centres) {
    let zone = null;
    for (const ancestor of ancestry(centre)) {
      if (!small(ancestor)) break;
      zone = ancestor;
    }
    if (zone) zones.add(zone);
  }
  return zones;
}
