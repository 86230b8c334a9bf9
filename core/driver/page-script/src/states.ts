// Which elements have entered or left a state that the page's CSS asks about, such as `:hover`,
// `:checked` or `:has()`. No record tells, so the elements in each state are kept and compared.

import { listen } from "./changes.ts";
import type { Dependencies } from "./dependencies.ts";
import { matchesSelector } from "./dom.ts";
import { ancestry, flatChildren, focusedElement } from "./flat-tree.ts";

/** These hold only on the way from the root to the pointer or the focus. */
const ON_THE_WAY = /^:(?:hover|active|focus(?:-within|-visible)?)$/;
/** These change only with the elements, their attributes, the stamps or the address. */
const SETTLED =
  /^:(?:(?:-webkit-)?any-link|link|lang\(.*|target|popover-open|disabled|enabled|required|optional|read-only|read-write|default|checked|indeterminate|placeholder-shown|in-range|out-of-range|(?:in)?valid)$/;

/** Where the pointer last arrived, and where it was last pressed. */
const pointed = new Map<string, Element>();

/** Whether the page has navigated within itself, which moves `:target`. */
let navigated = false;

export function watchStates() {
  listen(window.navigation ?? window, "navigate", () => {
    navigated = true;
  });
  for (const type of ["pointerover", "pointerdown"]) {
    listen(window, type, ({ target, isTrusted }) => {
      if (isTrusted && target instanceof Element) pointed.set(type, target);
    });
  }
}

/** The elements that may be hovered, pressed or focused. */
function onTheWay() {
  const found = new Set([focusedElement(), ...pointed.values()].flatMap(ancestry));
  const isHovered = (node: unknown): node is Element =>
    node instanceof Element && matchesSelector(node, ":hover");
  // The page may have kept the event from us, so the last steps are looked for.
  let at = [pointed.get("pointerover"), document.documentElement].find(isHovered);
  for (; at; at = flatChildren(at).find(isHovered)) found.add(at);
  for (const it of found) if (it instanceof HTMLLabelElement && it.control) found.add(it.control);
  return [...found];
}

export class States {
  private readonly queries = new Map<string, string>();
  private readonly members = new Map<string, Set<Element>>();
  private address = document.URL;

  constructor(private readonly dependencies: Dependencies) {
    for (const state of dependencies.states) {
      // The records tell of `:empty`. Nearly all is `:defined`, so the rest is kept.
      if (state === ":empty") continue;
      const keys = [...(dependencies.reaches.get(state)?.keys() ?? [])];
      const kept = state === ":defined" ? ":not(:defined)" : state;
      // The browser has a fast path for a selector that names a class, a tag or an attribute.
      this.queries.set(state, keys.length === 1 ? keys + kept : `${kept}:is(${keys})`);
    }
    for (const relation of dependencies.relations) this.queries.set(relation, relation);
    for (const feature of this.queries.keys()) this.flipped(feature);
  }

  /**
   * Each state, with an element that has entered or left it since the last call.
   * @param edited Whether any element, attribute or stamp has changed.
   */
  *changes(edited: boolean): Iterable<[string, Element]> {
    let near: Element[] | undefined;
    const settled = !edited && !navigated && this.address === document.URL;
    [navigated, this.address] = [false, document.URL];
    for (const state of this.dependencies.states) {
      if (!this.queries.has(state) || (settled && SETTLED.test(state))) continue;
      const isNear = ON_THE_WAY.test(state);
      if (isNear) near ??= onTheWay();
      for (const element of this.flipped(state, isNear ? near : undefined)) yield [state, element];
    }
  }

  /** @param among The only elements that can have entered, if that is known. */
  flipped(feature: string, among?: Element[]) {
    const query = this.queries.get(feature) ?? feature;
    const before = this.members.get(feature) ?? new Set<Element>();
    const now = new Set(
      among
        ? [...among, ...before].filter((it) => matchesSelector(it, query))
        : document.querySelectorAll(query),
    );
    this.members.set(feature, now);
    return now.symmetricDifference(before);
  }
}
