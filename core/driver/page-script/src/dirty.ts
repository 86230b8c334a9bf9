// Which elements a read must look at: those that changed, and those that the change may restyle.
// When the rules can't tell, that is all of them. Slow is allowed, and stale is not.

import { changed } from "./changes.ts";
import type { Dependencies } from "./dependencies.ts";
import { attributeOf, matchesSelector, parentOf } from "./dom.ts";
import { type Entry, entries } from "./entries.ts";
import { referring } from "./facts.ts";
import { flatChildren } from "./flat-tree.ts";
import { takeRestamped } from "./stamps.ts";
import type { States } from "./states.ts";
import { setOf } from "./word-set.ts";

/** The browser's own rules don't ask about these attributes. */
const AUTHORS_OWN = /^(?:class$|id$|data-|aria-)/;
/** One child of these decides how the others are read. */
const GROUPS = setOf("details fieldset select optgroup picture object");
/** These can change what a label or an `aria-` attribute refers to. */
const REFERRED_BY = setOf("id type popover");
const { querySelectorAll } = Element.prototype;

export class Dirty {
  /** The elements to restyle, with all that they hold. */
  readonly subtrees = new Set<Entry>();
  /** Those, the elements to describe again, and the ancestors of both. */
  readonly reached = new Set<Entry>();
  private readonly dueRelations = new Set<string>();
  /** The keys by which each parent's children have been searched. */
  private readonly searched = new Map<Node, Set<Set<string>>>();

  constructor(
    private readonly dependencies: Dependencies,
    private readonly states: States,
  ) {}

  /** @param restless What is restyled on every read, since its style can change by itself. */
  gather(restless: Iterable<Element>) {
    const { dependencies, states } = this;
    let rewired = changed.parents.size > 0;
    for (const element of [...restless, ...changed.arrived]) this.restyle(element);
    for (const element of changed.scrolled) this.reach(entries.get(element));
    for (const element of changed.content) this.noteContent(element);
    for (const [element, before] of changed.attributes) {
      for (const [name, old] of before) {
        this.noteAttribute(element, name, old);
        rewired ||= REFERRED_BY.has(name);
      }
    }
    for (const parent of changed.parents) {
      if (GROUPS.has(entries.get(parent)?.tag ?? "")) this.restyle(parent);
      this.restyleChildren(parent, dependencies.placed);
    }
    const restamped = takeRestamped();
    for (const { element } of restamped) this.restyle(element);
    const edited = changed.attributes.size + changed.parents.size + restamped.length > 0;
    for (const [state, element] of states.changes(edited)) {
      this.follow(state, element);
      rewired ||= state === ":popover-open";
    }
    for (const relation of changed.parents.size > 0 ? dependencies.relations : this.dueRelations) {
      for (const element of states.flipped(relation)) this.follow(relation, element);
    }
    for (const entry of rewired ? referring : []) this.reach(entry);
  }

  private reach(entry: Entry | null | undefined) {
    for (let at = entry; at && !this.reached.has(at); at = at.parent) this.reached.add(at);
  }

  private restyle(element: Element) {
    const entry = entries.get(element);
    if (entry) this.subtrees.add(entry);
    this.reach(entry);
  }

  private restyleChildren(parent: Node | null, keys: Set<string>) {
    if (keys.size === 0 || !(parent instanceof Element)) return;
    const searched = this.searched.get(parent) ?? new Set();
    if (searched.has(keys)) return;
    this.searched.set(parent, searched.add(keys));
    const query = [...keys].join();
    for (const child of flatChildren(parent)) {
      if (child instanceof Element && matchesSelector(child, query)) this.restyle(child);
    }
  }

  /** Restyles what a feature's change on `element` can reach. */
  private follow(feature: string, element: Element) {
    for (const [key, reach] of this.dependencies.reaches.get(feature) ?? []) {
      if (key !== "*" && !matchesSelector(element, key)) continue;
      if (reach.itself) this.restyle(element);
      for (const inside of reach.itself ? [] : reach.inside) {
        for (const it of querySelectorAll.call(element, inside)) this.restyle(it);
      }
      this.restyleChildren(parentOf(element), reach.siblings);
      for (const relation of reach.relations) this.dueRelations.add(relation);
    }
  }

  private noteContent(element: Element) {
    const entry = entries.get(element);
    this.reach(entry);
    const wasEmpty = entry?.content.every((part) => part === "") ?? true;
    if (wasEmpty || matchesSelector(element, ":empty")) this.follow(":empty", element);
  }

  private noteAttribute(element: Element, name: string, old: string) {
    if (!AUTHORS_OWN.test(name)) this.restyle(element);
    this.follow(`[${name.toLowerCase()}`, element);
    if (name !== "class" && name !== "id") return;
    const words = (value: string) => new Set(name === "id" ? [value] : value.split(/[ \t-\r]+/));
    for (const word of words(old).symmetricDifference(words(attributeOf(element, name) ?? ""))) {
      this.follow((name === "id" ? "#" : ".") + word.toLowerCase(), element);
    }
  }
}
