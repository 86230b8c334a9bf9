// What the page's CSS depends on: for each class, id, attribute and state, whom its change restyles.
//
// A change always restyles all that its element holds, so only the ways to other elements are kept:
// siblings, and `:has()`. They are kept as "keys". A key is a selector with its pseudo-classes and
// siblings left out, so it matches at least what the selector can, in whatever state.

import { unescaped } from "./generated-text.ts";
import { type Compound, parseSelectors } from "./selector-parts.ts";

const LOGICAL = /^:(?:is|where|not|-webkit-any)$/;
const POSITIONAL = /^:(?:first|last|only|nth|nth-last)-(?:child|of-type)$/;
const CONSTANT = /^:(?:root|scope|visited|host|host-context)$/;
const ATTRIBUTE_NAME = /^\[(?:[\w*-]*\|(?!=))?((?:\\.|[^\]=~|^$*])+)/;

/** What follows from one feature's change on an element. */
export interface Uses {
  /** For a state, the keys of the elements on which it matters. */
  keys: Set<string>;
  /** The keys of the siblings that it may restyle. */
  siblings: Set<string>;
  /** The `:has()` features that it may change elsewhere. */
  relations: Set<string>;
}

export class Dependencies {
  /** By feature: `.class`, `#id` and `[attribute` in lower case, `:state`, and `key:has(…)`. */
  readonly uses = new Map<string, Uses>();
  readonly states = new Set<string>();
  readonly relations = new Set<string>();
  /** The keys of the elements whose style depends on their siblings, or their place among them. */
  readonly placed = new Set<string>();

  /** Throws if the selector can't be understood. */
  add(selector: string) {
    const [features, siblings, relations] = [[] as Uses[], [] as string[], [] as string[]];
    const note = (feature: string) => {
      const uses = this.usesOf(feature);
      features.push(uses);
      return uses;
    };
    /** @param same The key of the element that a lone compound is about, if that is known. */
    const walk = (compounds: Compound[], same: string) => {
      let [above, key] = ["", ""];
      for (const compound of compounds) {
        const beside = /[+~]/.test(compound.combinator);
        if (key && !beside) above = `${key} ${compound.combinator} `;
        key = (compounds.length === 1 && same) || above + (keyOf(compound) || "*");
        if (beside) siblings.push(key);
        for (const { name, text, inner } of compound.parts) {
          if (name.startsWith("::")) break;
          if (name === ":has") {
            relations.push(key + text);
            note(key + text);
          } else if (POSITIONAL.test(name)) {
            this.placed.add(key);
            if (inner.length > 0) siblings.push(key);
          } else if (name[0] === ":" && !LOGICAL.test(name) && !CONSTANT.test(name)) {
            this.states.add(text);
            note(text).keys.add(key);
          } else if (/^[.#[]/.test(name)) {
            note(featureOf(name));
          }
          for (const it of inner) walk(it, LOGICAL.test(name) ? key : "");
        }
      }
    };
    for (const compounds of parseSelectors(selector)) walk(compounds, "");
    for (const key of siblings) {
      this.placed.add(key);
      for (const uses of features) uses.siblings.add(key);
    }
    for (const relation of relations) {
      this.relations.add(relation);
      for (const uses of features) uses.relations.add(relation);
    }
  }

  private usesOf(feature: string) {
    let uses = this.uses.get(feature);
    if (!uses) {
      uses = { keys: new Set(), siblings: new Set(), relations: new Set() };
      this.uses.set(feature, uses);
    }
    return uses;
  }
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
