// Decides how much of the page a read looks at, and keeps what that takes between reads.

import { changed, SCRIPTLESS } from "./changes.ts";
import { Dirty } from "./dirty.ts";
import { byId } from "./entries.ts";
import { forgetHoverRules } from "./hover-rules.ts";
import { isPaintOnly, Rules } from "./rules.ts";
import { shadowRoots } from "./shadow-roots.ts";
import { keepMediaAnswers, sheetsEdited } from "./sheet-edits.ts";
import { mediaAsked } from "./sheets.ts";
import { States } from "./states.ts";

/** In a smaller document, asking every element is cheaper than reading the rules. */
const FEWEST_FOR_RULES = 300;

export interface Plan {
  /** Null if the rules can't tell which kinds of style an element has. */
  rules: Rules | null;
  /** Null if every element must be read. */
  dirty: Dirty | null;
  animated: Set<Element>;
}

let rules: Rules | null = null;
let states: States | null = null;
let animated = new Set<Element>();

/** @param blind Whether something may have changed that neither a record nor a hook tells of. */
export function planRead(blind: boolean): Plan {
  const wasAnimated = animated;
  animated = animatedElements();
  try {
    const known = byId.size >= 2 * FEWEST_FOR_RULES && !changed.everything;
    const elements = known ? byId.size : document.getElementsByTagName("*").length;
    if (elements < FEWEST_FOR_RULES) throw new RangeError("a small document");
    const edited = sheetsEdited(elements) || changed.styles;
    if (edited || !rules) {
      forgetHoverRules();
      mediaAsked.clear();
      [rules, states] = [new Rules(elements), null];
      keepMediaAnswers();
    }
  } catch {
    forgetHoverRules();
    rules = states = null;
    return { rules, dirty: null, animated };
  }
  rules.startMatching();
  const { dependencies } = rules;
  try {
    if (dependencies && states && !blind && !changed.everything && !SCRIPTLESS) {
      const dirty = new Dirty(dependencies, states);
      // A shadow tree has rules of its own, which aren't read.
      dirty.gather([...animated, ...wasAnimated, ...shadowRoots.map((root) => root.host)]);
      return { rules, dirty, animated };
    }
    states = dependencies && new States(dependencies);
  } catch {
    // The browser won't take some key.
    rules.dependencies = states = null;
  }
  return { rules, dirty: null, animated };
}

function animatedElements() {
  const found = new Set<Element>();
  for (const { effect } of document.getAnimations()) {
    if (!(effect instanceof KeyframeEffect) || !effect.target) continue;
    const names = effect.getKeyframes().flatMap(Object.keys);
    const properties = names.filter(
      (it) => !/^(?:offset|computedOffset|easing|composite)$/.test(it),
    );
    const dashed = properties.map((it) => it.replace(/[A-Z]/g, "-$&").toLowerCase());
    // Keyframes leave out the custom properties that a style sheet animates.
    if (dashed.length === 0 || !dashed.every(isPaintOnly)) found.add(effect.target);
  }
  return found;
}
