// Which of the elements that have a box can't be seen: the transparent, those off the screen and
// those that a box clips away. Scrolling is no obstacle.
//
// Only elements that a rule may fade, move or clip are measured, and the content of a box that
// hides part of it. Every other element shares its parent's fate.

import { attributeOf, matchesSelector } from "./dom.ts";
import type { Entry } from "./entries.ts";
import { HoverRules } from "./hover-rules.ts";
import {
  comesAndGoes,
  holdsControl,
  isClippedAway,
  isCoveredField,
  isForScreenReaders,
  isSpeck,
} from "./meant-unseen.ts";
import {
  type Area,
  areaInside,
  containsPositioned,
  EVERYWHERE,
  holds,
  masksAll,
  NOWHERE,
  pageArea,
  spills,
  touches,
  viewportArea,
} from "./reach.ts";
import { FADING, PLACING } from "./rules.ts";
import { BLOCK, BOX, CLIPS, SCROLLS_BOTH_WAYS } from "./style.ts";
import { SHIFTS } from "./traits.ts";

// These bits mirror `listens` in the snapshot crate's `dom.rs`.
const HOVER = 2;
const WHEEL = 128;
/** A cell stays with its row, or the columns would no longer line up. */
const CELLS = "td, th, [role$=cell], [role$=header]";
/** A box this tall, as a share of the viewport, stands for the page. */
const PAGE_LIKE = 0.8;

/** What decides whether an element is measured: its bits of `style.ts` and of `rules.ts`. */
export type Traits = Pick<Entry, "style" | "ruled">;

/** One element, as seen or not. */
export interface Place {
  entry: Entry;
  parent: Place | null;
  /** Where its content can be seen, and where the absolutely positioned part of that can. */
  flow: Area;
  placed: Area;
  /** Whether it, or what it is in, is transparent or masked. */
  faded: boolean;
  /** Whether it lies where nobody can scroll. */
  away: boolean;
  /** Whether it, or what it is in, is unseen on purpose, and kept. */
  kept: boolean;
  /** Whether it has `aria-hidden` or `inert`, and whether it is under `aria-hidden`. */
  marked: boolean;
  unspoken: boolean;
  /** Whether its children may lie outside `flow`. */
  loose: boolean;
  /** Whether it, or something in it, is positioned against a box outside it. */
  escapes: boolean;
  /** The elements whose listeners mattered. The core knows those, and tells the next survey. */
  asked?: number[];
}

/** One look at the page. */
export class Survey {
  private readonly hover = new HoverRules();
  private readonly page = pageArea();

  constructor(private readonly listeners: Map<number, number>) {}

  place(entry: Entry, { style, ruled }: Traits, parent: Place | null): Place {
    // Pages lock their scrolling for a while, or leave it to a script, so a page has no bottom.
    const flow = parent?.flow ?? { ...this.page, top: -Infinity, bottom: Infinity };
    const place: Place = {
      entry,
      parent,
      flow,
      placed: flow,
      faded: parent?.faded ?? false,
      away: parent?.away ?? false,
      kept: parent?.kept ?? false,
      marked: false,
      unspoken: parent?.unspoken ?? false,
      loose: parent?.loose ?? (flow.right < Infinity && spills(entry.element, "x")),
      escapes: false,
    };
    const { element, computed } = entry;
    if (!parent || !computed || place.kept || (entry.tag === "body" && !parent.parent)) {
      return place;
    }
    if (ruled & FADING) {
      const unspoken = attributeOf(element, "aria-hidden")?.toLowerCase() === "true";
      place.marked = unspoken || attributeOf(element, "inert") !== null;
      place.unspoken ||= unspoken;
    }
    const moves = parent.loose || ruled & PLACING;
    const measured = style & (BLOCK | BOX) && (moves || (style & CLIPS && !hidesNothing(entry)));
    if (measured) this.measure(place, parent, computed, (style & CLIPS) !== 0);
    if (ruled & FADING && !place.faded) place.faded = this.fades(place, computed);
    // What is neither seen nor spoken is for nobody.
    if (isUnseen(place) && !isUnseen(parent) && !place.unspoken) {
      const box = element.getBoundingClientRect();
      if (isCoveredField(element, box, computed) || isForScreenReaders(element, box, computed)) {
        Object.assign(place, { kept: true, faded: false, away: false });
      }
    }
    return place;
  }

  private measure(place: Place, parent: Place, computed: CSSStyleDeclaration, clips: boolean) {
    const { element, children } = place.entry;
    const { position } = computed;
    const fixed = position === "fixed";
    let area = fixed || position === "absolute" ? this.areaOfPositioned(place, fixed) : parent.flow;
    const box = element.getBoundingClientRect();
    const within = holds(area, box);
    // A box with no area tells nothing: its content may lie anywhere.
    if (box.width > 0 && box.height > 0) {
      place.away = !within && !touches(box, area);
    } else if (element instanceof HTMLElement && element.offsetWidth && element.offsetHeight) {
      place.faded = true;
    }
    const cramped = children.length > 0 && (parent.loose || fixed || !within);
    const wide = cramped && (spills(element, "x") || spills(element, "y"));
    const strays = place.away || (children.length > 0 && (!within || wide));
    const stays = () => comesAndGoes(element) || (place.away && matchesSelector(element, CELLS));
    if (strays && !parent.away && stays()) [place.away, area] = [false, EVERYWHERE];
    if (clips) {
      area = areaInside(element, box, area, computed, () => this.scrollsByScript(place));
      // A rule such as `<hr>` has no room for content, and none to hide: it is all border.
      const isRule = place.entry.content.length === 0 && box.width > 0 && box.height > 0;
      if ((area === NOWHERE && !isRule) || isSpeck(box)) [place.away, area] = [true, NOWHERE];
    }
    place.flow = place.placed = area;
    if ((clips || fixed) && !place.away && box.height >= innerHeight * PAGE_LIKE) {
      place.flow = { ...area, top: -Infinity, bottom: Infinity };
    }
    const overflows =
      (wide || (clips && children.length > 0)) &&
      ((place.flow.right < Infinity && spills(element, "x")) ||
        (place.flow.bottom < Infinity && spills(element, "y")));
    place.loose = area !== NOWHERE && (overflows || !(within || place.away));
  }

  /** A positioned element escapes the clipping of the boxes up to its containing block. */
  private areaOfPositioned(place: Place, fixed: boolean) {
    const onTop = matchesSelector(place.entry.element, ":modal, :popover-open");
    if (onTop) place.faded = false;
    place.escapes = true;
    for (let at = place.parent; at; at = at.parent) {
      const { computed } = at.entry;
      if (!onTop && computed && containsPositioned(computed, fixed)) return at.placed;
      at.escapes = true;
    }
    return fixed ? viewportArea() : this.page;
  }

  private fades(place: Place, computed: CSSStyleDeclaration) {
    const { entry } = place;
    const { element } = entry;
    if (Number(computed.opacity) > 0.01 && !computed.filter.includes("opacity(0)")) {
      const path = computed.clipPath;
      const masked = path !== "none" && masksAll(path, element.getBoundingClientRect());
      return masked || isClippedAway(computed);
    }
    // A chart lays transparent shapes over what it draws, to take the pointer.
    if (element instanceof SVGGeometryElement || comesAndGoes(element)) return false;
    if (place.away || !holdsControl(entry)) return true;
    const touchable = computed.pointerEvents !== "none";
    const byRule = this.hover.gives("shows", element) ?? (touchable && !coversPage(element));
    return !(byRule || (touchable && this.listensNear(place, HOVER)));
  }

  private scrollsByScript(place: Place) {
    const { element, children } = place.entry;
    if (children.length === 0) return false;
    const editor = element instanceof HTMLElement && element.isContentEditable;
    return (
      editor || this.listensNear(place, WHEEL) || this.hover.gives("scrolls", element) === true
    );
  }

  /** Whether the element or a close ancestor has a listener of that kind. */
  private listensNear(place: Place, kind: number) {
    let at: Place | null = place;
    for (let steps = 0; steps < 4 && at && at.entry.tag !== "body"; steps++, at = at.parent) {
      place.asked = [...(place.asked ?? []), at.entry.id];
      if ((this.listeners.get(at.entry.id) ?? 0) & kind) return true;
    }
    return false;
  }
}

export function isUnseen(place: Place) {
  return place.faded || place.away;
}

/** Saves measuring the many boxes that clip only to scroll or to cut a line short. */
function hidesNothing({ element, children, style, below }: Entry) {
  if (children.length > 0 && !(style & SCROLLS_BOTH_WAYS)) return false;
  return !(below & SHIFTS) && element.clientHeight > 2 && element.clientWidth > 2;
}

function coversPage(element: Element) {
  return element.getBoundingClientRect().height >= innerHeight * PAGE_LIKE;
}
