// Decides how much of the page a read looks at, and keeps what that takes between reads.

import { animatedProperties } from "./animation.ts";
import { changed, SCRIPTLESS } from "./changes.ts";
import { Dirty } from "./dirty.ts";
import { byId } from "./entries.ts";
import { forgetHoverRules } from "./hover-rules.ts";
import { isPaintOnly, Rules } from "./rules.ts";
import { shadowRoots } from "./shadow-roots.ts";
import { keepMediaAnswers, sheetsEdited } from "./sheet-edits.ts";
import { mediaAsked } from "./sheets.ts";
import { States } from "./states.ts";

/** In a smaller document, asking every element for its kinds of style is cheaper than matching. */
const FEWEST_FOR_KINDS = 300;

export interface Plan {
  /** Null if each element must be asked for every kind of style. */
  rules: Rules | null;
  /** Null if every element must be read. */
  dirty: Dirty | null;
  /** Whether the next read may look at less than all. */
  isTracked: boolean;
  animated: Set<Element>;
}

let rules: Rules | null = null;
let states: States | null = null;
let animated = new Set<Element>();
let wasSmall = true;

/**
 * @param first Whether the core has nothing yet.
 * @param blind Whether something may have changed that neither a record nor a hook tells of.
 */
export function planRead(first: boolean, blind: boolean): Plan {
  const wasAnimated = animated;
  animated = animatedElements();
  const known = byId.size >= 2 * FEWEST_FOR_KINDS && !changed.everything;
  const elements = known ? byId.size : document.getElementsByTagName("*").length;
  const small = elements < FEWEST_FOR_KINDS;
  if (small !== wasSmall) [wasSmall, states] = [small, null];
  // Many small documents are read only once, and needn't pay for their rules.
  if (small && (first || blind)) forgetRules();
  else updateRules(Math.max(elements, FEWEST_FOR_KINDS));
  let dirty: Dirty | null = null;
  try {
    const dependencies = SCRIPTLESS ? null : (rules?.dependencies ?? null);
    if (dependencies && states && !first && !blind && !changed.everything) {
      dirty = new Dirty(dependencies, states);
      // A shadow tree has rules of its own, which aren't read.
      dirty.gather([...animated, ...wasAnimated, ...shadowRoots.map((root) => root.host)]);
    } else {
      states = dependencies && new States(dependencies);
    }
  } catch {
    // The browser won't take some key.
    dirty = states = null;
    if (rules) rules.dependencies = null;
  }
  return { rules: small ? null : rules, dirty, isTracked: states !== null, animated };
}

/** Reads the rules again if they have changed. There are none if they are over `allowance`. */
function updateRules(allowance: number) {
  try {
    if (sheetsEdited(allowance) || changed.styles || !rules) {
      forgetHoverRules();
      mediaAsked.clear();
      [rules, states] = [new Rules(allowance), null];
      keepMediaAnswers();
    }
    rules.startMatching();
  } catch {
    forgetRules();
  }
}

function forgetRules() {
  forgetHoverRules();
  rules = states = null;
}

function animatedElements() {
  const found = new Set<Element>();
  for (const { effect } of document.getAnimations()) {
    if (!(effect instanceof KeyframeEffect) || !effect.target) continue;
    const dashed = animatedProperties(effect).map((it) =>
      it.replace(/[A-Z]/g, "-$&").toLowerCase(),
    );
    // Keyframes leave out the custom properties that a style sheet animates.
    if (dashed.length === 0 || !dashed.every(isPaintOnly)) found.add(effect.target);
  }
  return found;
}
