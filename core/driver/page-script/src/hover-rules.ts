// What the page's CSS would do to an element if the pointer were over it or near it.

import { matchesSelector } from "./dom.ts";
import { eachRule, selectorsOf } from "./sheets.ts";

const HOVER_PARTS = /\\.|"(?:[^"\\]|\\.)*"|:not\(:hover[^()]*\)|:hover\b/gs;

/** Selectors of what becomes opaque, and of what begins to scroll. */
type Effects = Record<"shows" | "scrolls", string[]>;

type TreeRules = Effects & { whole: boolean };

/** The document's own rules, which are kept until its sheets change. */
let ofDocument: TreeRules | undefined;

export function forgetHoverRules() {
  ofDocument = undefined;
}

/** The rules of each tree, read at most once. Make a new one for each look at the page. */
export class HoverRules {
  private readonly byRoot = new Map<Node, TreeRules>();

  /** Whether hovering has that effect on the element; undefined if some rules can't be read. */
  gives(effect: keyof Effects, element: Element) {
    const root = element.getRootNode() as Document | ShadowRoot;
    const rules = (root === document ? ofDocument : this.byRoot.get(root)) ?? readRules(root);
    if (root === document) ofDocument = rules;
    else this.byRoot.set(root, rules);
    if (rules[effect].some((selector) => matchesSelector(element, `:is(${selector})`))) return true;
    return rules.whole ? false : undefined;
  }
}

function readRules(root: Document | ShadowRoot) {
  const rules = { shows: [] as string[], scrolls: [] as string[], whole: true };
  try {
    eachRule(root, Infinity, (rule, setting) => {
      if (!setting.nesting?.some(({ selectorText }) => selectorText.includes(":hover"))) return;
      const { opacity, overflowY } = rule.style;
      if (!opacity && !overflowY) return;
      const selector = selectorsOf(setting)
        .filter((it) => it.includes(":hover"))
        .join();
      const whenever = selector.replace(HOVER_PARTS, (part) => (part[0] === ":" ? ":is(*)" : part));
      // A rule either shows something while it is hovered, or hides it while it is not.
      const negated = selector.includes(":not(:hover");
      if (opacity && (opacity === "0") === negated) rules.shows.push(whenever);
      if (overflowY && /hidden|clip/.test(overflowY) === negated) rules.scrolls.push(whenever);
    });
  } catch {
    rules.whole = false;
  }
  return rules;
}
