// What the page's CSS depends on: for each class, id, attribute and state, whom its change restyles.
//
// Elements are named by "keys". A key is a selector with its pseudo-classes and siblings left out, so
// it matches at least what the selector can, in whatever state.

import { unescaped } from "./generated-text.ts";
import { type Compound, parseSelectors } from "./selector-parts.ts";

const LOGICAL = /^:(?:is|where|not|-webkit-any)$/;
const POSITIONAL = /^:(?:first|last|only|nth|nth-last)-(?:child|of-type)$/;
const CONSTANT = /^:(?:root|scope|visited|host|host-context)$/;
const ATTRIBUTE_NAME = /^\[(?:[\w*-]*\|(?!=))?((?:\\.|[^\]=~|^$*])+)/;

/** Whom a feature's change on an element restyles, each with all that it holds. */
export interface Reach {
  itself: boolean;
  /** Keys that begin with `:scope`. */
  inside: Set<string>;
  siblings: Set<string>;
  /** The `:has()` features that it may change, anywhere. */
  relations: Set<string>;
}

/** The way from a compound to the element that is styled: a key, itself, or none by this rule. */
type Way = string | null;
const ITSELF = ":scope";

export class Dependencies {
  /**
   * By feature, and then by the key of the elements on which it matters. Features are `.class`,
   * `#id` and `[attribute` in lower case, `:state`, and the relation `key:has(…)`.
   */
  readonly reaches = new Map<string, Map<string, Reach>>();
  readonly states = new Set<string>();
  readonly relations = new Set<string>();
  /** The keys of the elements whose style depends on their siblings, or their place among them. */
  readonly placed = new Set<string>();

  /** Throws if the selector can't be understood. */
  add(selector: string) {
    const [found, siblings, relations] = [[] as Reach[], [] as string[], [] as string[]];
    const note = (feature: string, key: string, way: Way) => {
      const reach = this.reachOf(feature, key);
      if (way === ITSELF) reach.itself = true;
      else if (way) reach.inside.add(way);
      found.push(reach);
    };
    /**
     * @param same The key of the element that a lone compound is about, if that is known.
     * @param onward The way on from the last compound, if this is another selector's argument.
     */
    const walk = (compounds: Compound[], same: string, onward?: Way) => {
      const keys = keysOf(compounds, "");
      for (const [at, compound] of compounds.entries()) {
        const key = (compounds.length === 1 && same) || (keys[at] as string);
        const rest = compounds.slice(at + 1);
        const way = onward === undefined ? wayThrough(rest) : onward && (rest[0] ? ITSELF : onward);
        if (isBeside(compound)) siblings.push(key);
        for (const { name, text, inner } of compound.parts) {
          if (name.startsWith("::")) break;
          if (name === ":has") {
            relations.push(key + text);
            note(key + text, "*", way);
          } else if (POSITIONAL.test(name)) {
            this.placed.add(key);
            if (inner.length > 0) siblings.push(key);
          } else if (name[0] === ":" && !LOGICAL.test(name) && !CONSTANT.test(name)) {
            this.states.add(text);
            note(text, key, way);
          } else if (/^[.#[]/.test(name)) {
            // No key: it would hold the very class that may have gone.
            note(featureOf(name), "*", way);
          }
          for (const it of inner) {
            walk(it, LOGICAL.test(name) ? key : "", name === ":has" ? null : (way ?? ITSELF));
          }
        }
      }
    };
    for (const compounds of parseSelectors(selector)) walk(compounds, "");
    for (const key of siblings) {
      this.placed.add(key);
      for (const reach of found) reach.siblings.add(key);
    }
    for (const relation of relations) {
      this.relations.add(relation);
      for (const reach of found) reach.relations.add(relation);
    }
  }

  private reachOf(feature: string, key: string) {
    const byKey = this.reaches.get(feature) ?? new Map<string, Reach>();
    const reach = byKey.get(key) ?? {
      itself: false,
      inside: new Set(),
      siblings: new Set(),
      relations: new Set(),
    };
    this.reaches.set(feature, byKey.set(key, reach));
    return reach;
  }
}

function isBeside({ combinator }: Compound) {
  return combinator === "+" || combinator === "~";
}

/** Each compound's key, with those of its ancestors. `start` is the key before the first. */
function keysOf(compounds: Compound[], start: string) {
  let [above, key] = ["", start];
  return compounds.map((compound) => {
    if (key && !isBeside(compound)) above = `${key} ${compound.combinator} `;
    key = above + (keyOf(compound) || "*");
    return key;
  });
}

/** The way through the compounds that follow one. A sibling's is kept in `Reach.siblings`. */
function wayThrough(rest: Compound[]): Way {
  return rest[0] && isBeside(rest[0]) ? null : (keysOf(rest, ITSELF).at(-1) ?? ITSELF);
}

/** In lower case, because a document in quirks mode ignores the case of classes. */
function featureOf(name: string) {
  return unescaped(name[0] === "[" ? `[${ATTRIBUTE_NAME.exec(name)?.[1]}` : name).toLowerCase();
}

function keyOf({ parts }: Compound) {
  let key = "";
  for (const { name, text, inner } of parts) {
    if (name.startsWith("::")) break;
    if (name[0] !== ":" || name === ":root") {
      key += text;
    } else if (name === ":is" || name === ":where") {
      const keys = inner.map((it) => keyOf(it.at(-1) as Compound));
      if (keys.length > 0 && keys.every(Boolean)) key += `:is(${keys})`;
    }
  }
  return key;
}
