// One read: finds what differs from what the core has, and sends only that.

import { surveyPage } from "./appearance.ts";
import { changed, flushMutations, forgetChanges, SCRIPTLESS } from "./changes.ts";
import { recount } from "./counters.ts";
import { openRootOf, parentOf } from "./dom.ts";
import { askHooks } from "./effects/ask-hooks.ts";
import { noteRead } from "./effects/restless.ts";
import { byId, type Entry, entryOf, forgetUnreached } from "./entries.ts";
import { describe, referring } from "./facts.ts";
import { takeWantedSheets } from "./foreign-sheets.ts";
import type { Update } from "./generated/messages.ts";
import { type Plan, planRead } from "./read-plan.ts";
import { ANY_KIND } from "./rules.ts";
import {
  enterRoot,
  heightChanged,
  noteUpgrades,
  restartRootSearch,
  shadowRoots,
  suspectIfHost,
  suspects,
  takeGrowth,
} from "./shadow-roots.ts";
import { keepStamp } from "./stamps.ts";
import { HIDDEN, HIDES_CONTENT, rescroll, restyle } from "./style.ts";
import { COUNTED, COUNTING, NUMBERED, sumTraits, traitsOf } from "./traits.ts";
import { takeRejections } from "./validation.ts";

/** The number of the last read. */
export let pass = 0;
/** What the last read sent and was told. */
const last = { appearance: "", listenerEdits: 0, loading: true };
/** The elements that were new at the last read. */
let arrivals: Element[] = [];

/** An element that is waiting to be read, with what it takes from its parent. */
interface Visit {
  entry: Entry;
  /** Whether an ancestor hides it. */
  hidden: boolean;
  /** Whether an ancestor was restyled, and whether one is new or was moved. */
  restyling: boolean;
  arrived: boolean;
  /** Whether it is drawn in a shadow tree, whose own rules reach it. */
  shadowed: boolean;
  /** The style bits that it inherits, or -1 if they aren't known. */
  outer: number;
}

/** One walk from the root to all that a plan names. */
class Walk {
  readonly sent = new Map<Entry, string>();
  readonly returning: [number, number][] = [];
  /** The traits that the restyled elements have or had. */
  traits = 0;
  restyled = 0;

  /**
   * @param whole Whether the core has nothing.
   * @param hooked Whether the hooks tell of new shadow roots.
   */
  constructor(
    private readonly plan: Plan,
    private readonly whole: boolean,
    private readonly hooked: boolean,
  ) {}

  run(root: Entry) {
    const { dirty } = this.plan;
    const visited: Entry[] = [];
    const restyling = !dirty;
    const arrived = this.whole || changed.everything;
    const stack: Visit[] = [
      { entry: root, hidden: false, restyling, arrived, shadowed: false, outer: -1 },
    ];
    for (let visit = stack.pop(); visit; visit = stack.pop()) {
      const { entry } = visit;
      this.read(visit);
      visited.push(entry);
      const { restyling, arrived, shadowed } = visit;
      const hides = (entry.style & (HIDDEN | HIDES_CONTENT)) !== 0;
      const folded = entry.tag === "details" && !entry.element.hasAttribute("open");
      const summary = folded ? entry.children.find((child) => child.tag === "summary") : null;
      for (let index = entry.children.length - 1; index >= 0; index--) {
        const child = entry.children[index] as Entry;
        if (!restyling && child.sent && !dirty?.reached.has(child)) continue;
        const hidden = hides || (folded && child !== summary);
        // What a `<details>` holds inherits from a box inside it, which only the browser sees.
        const outer = entry.tag === "details" && child.tag !== "summary" ? -1 : entry.style;
        stack.push({ entry: child, hidden, restyling, arrived, shadowed, outer });
      }
    }
    for (const entry of visited.reverse()) sumTraits(entry);
  }

  /** Reads one element, and leaves in `visit` what its children take from it. */
  private read(visit: Visit) {
    const { entry } = visit;
    const { element } = entry;
    const fresh = this.whole || entry.sent === "";
    entry.pass = pass;
    if (fresh) {
      byId.set(entry.id, entry);
      arrivals.push(element);
      if (entry.ref) this.returning.push([entry.id, entry.ref]);
    }
    visit.arrived ||= fresh || changed.arrived.has(element);
    if (visit.arrived) suspectIfHost(entry);
    const open = entry.shadow ? null : openRootOf(element);
    if (open) enterRoot(open);
    if (entry.shadow) shadowRoots.push(entry.shadow);
    visit.shadowed ||= entry.shadow !== null;
    visit.restyling ||= visit.arrived || visit.shadowed || !!this.plan.dirty?.subtrees.has(entry);
    const restyled = visit.restyling && this.restyle(visit, fresh);
    const everything = changed.everything || SCRIPTLESS;
    if (everything || visit.arrived || restyled || entry.live || changed.content.has(element)) {
      this.describe(entry, fresh);
    }
    if (this.plan.isTracked && !visit.shadowed) keepStamp(entry);
    const traits = traitsOf(entry);
    if (visit.restyling) this.traits |= entry.traits | traits;
    entry.traits = traits;
    // With no hooks, a new height is the sign that a childless element has got a closed root.
    const childless = !this.hooked && entry.children.length === 0 && !entry.shadow;
    if (childless && heightChanged(entry) && !fresh) suspects.push(element);
  }

  private restyle({ entry, hidden, shadowed, outer }: Visit, fresh: boolean) {
    const { element, style } = entry;
    const { rules, animated } = this.plan;
    const told = rules && !shadowed && !animated.has(element);
    const restyled = restyle(
      entry,
      hidden,
      told && !hidden ? rules.kindsOf(element) : ANY_KIND,
      outer,
    );
    this.restyled++;
    entry.surveyed = null;
    // The children of an element that gets a closed root lose their computed style.
    if (
      !fresh &&
      !hidden &&
      style !== HIDDEN &&
      entry.style === HIDDEN &&
      !entry.computed?.display
    ) {
      suspects.push(parentOf(element));
    }
    return restyled;
  }

  describe(entry: Entry, always = false) {
    const facts = describe(entry);
    if (always || facts !== entry.sent) this.sent.set(entry, facts);
    entry.sent = facts;
  }
}

/**
 * Gives an `Update` as JSON text, which crosses the protocol faster than an object.
 * @param received The last read that the core received. If one was lost, it gets everything.
 * @param refs Refs given out since, which stay with their elements from now.
 * @param listeners The kinds of listener on the elements that the last read asked about.
 */
export function read(
  received: number,
  refs: [number, number][],
  listeners: [number, number][],
): string {
  for (const [id, ref] of refs) {
    const entry = byId.get(id);
    if (entry) entry.ref = ref;
  }
  flushMutations();
  const whole = received !== pass || pass === 0;
  const root = document.documentElement && entryOf(document.documentElement);
  const listenerEdits = askHooks("listenerEdits", null);
  const hooked = listenerEdits !== undefined;
  pass++;
  arrivals = [];
  noteRead();
  noteUpgrades();
  // The parser attaches shadow roots with no call that a hook could see.
  const plan = planRead(whole, !hooked || last.loading);
  restartRootSearch();
  const walk = new Walk(plan, whole, hooked && !last.loading);
  if (root) walk.run(root);
  const removed = forgetUnreached(root);
  for (const entry of removed) {
    walk.traits |= entry.traits;
    referring.delete(entry);
  }
  const traits = root ? root.traits | root.below : 0;
  if (root && walk.traits & COUNTING && traits & (NUMBERED | COUNTED)) {
    for (const entry of recount(root, (traits & COUNTED) !== 0)) walk.describe(entry);
  }
  const { appearance, behind } = surveyPage(root, listeners, changed.layout ? 0 : pass, (entry) => {
    if (plan.dirty && rescroll(entry)) walk.describe(entry);
  });
  const look = JSON.stringify(appearance);
  const relist =
    !hooked ||
    listenerEdits !== last.listenerEdits ||
    changed.everything ||
    changed.handlers ||
    arrivals.length > 0;
  const head = JSON.stringify({
    pass,
    whole,
    root: root?.id ?? 0,
    removed: removed.map((entry) => entry.id),
    returning: walk.returning,
    appearance: whole || look !== last.appearance ? appearance : undefined,
    behind,
    suspects: suspects.length,
    wantedSheets: takeWantedSheets(),
    growth: {
      ...takeGrowth(),
      hooked: hooked && !last.loading,
      relist,
      restyled: plan.dirty ? walk.restyled : undefined,
    },
    title: document.title,
    rejected: takeRejections(),
  } satisfies Omit<Update, "elements">);
  forgetChanges();
  Object.assign(last, {
    appearance: look,
    listenerEdits,
    loading: document.readyState === "loading",
  });
  return `${head.slice(0, -1)},"elements":[${[...walk.sent.values()].join()}]}`;
}

/** The elements that were new at the last read, each after its id; none if they are over `most`. */
export function takeArrivals(most: number) {
  const all = arrivals.splice(0);
  return all.length > most ? [] : all.flatMap((element) => [entryOf(element).id, element]);
}
