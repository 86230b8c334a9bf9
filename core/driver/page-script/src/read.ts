// One read: finds what differs from what the core has, and sends only that.

import { surveyPage } from "./appearance.ts";
import { changed, flushMutations, forgetChanges, SCRIPTLESS } from "./changes.ts";
import { recount } from "./counters.ts";
import { openRootOf, parentOf } from "./dom.ts";
import { noteRead } from "./effects/restless.ts";
import { byId, type Entry, entryOf } from "./entries.ts";
import { describe } from "./facts.ts";
import { takeWantedSheets } from "./foreign-sheets.ts";
import type { Update } from "./generated/messages.ts";
import { isModal } from "./modal.ts";
import { ANY_KIND, matchRules, type RuleMatches } from "./rules.ts";
import {
  enterRoot,
  heightChanged,
  restartRootSearch,
  shadowRoots,
  suspectIfHost,
  suspects,
  takeGrowth,
} from "./shadow-roots.ts";
import { COUNTS, HIDDEN, HIDES_CONTENT, restyle } from "./style.ts";
import { takeRejections } from "./validation.ts";

const NO_RULE = { kinds: 0, signature: 0 };
const ANY_RULE = { kinds: ANY_KIND, signature: 0 };

/** The number of the last read. */
export let pass = 0;

/** An element that is waiting to be read, with what it takes from its parent. */
interface Visit {
  entry: Entry;
  /** Whether an ancestor hides it. */
  hidden: boolean;
  /** Whether an ancestor is new, was moved or has new attributes. */
  touched: boolean;
  rules: RuleMatches | null;
  /** The style bits that it inherits, or -1 if they aren't known. */
  outer: number;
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
  const everything = whole || changed.everything || SCRIPTLESS;
  const root = document.documentElement && entryOf(document.documentElement);
  const newSheets = changed.styles;
  const sent: string[] = [];
  const returning: [number, number][] = [];
  const modals: Element[] = [];
  let [counters, lists] = [false, false];
  pass++;
  noteRead();
  restartRootSearch();

  const matched = matchRules(document.getElementsByTagName("*").length);
  const stack: Visit[] = root
    ? [{ entry: root, hidden: false, touched: everything || newSheets, rules: matched, outer: -1 }]
    : [];
  for (let next = stack.pop(); next; next = stack.pop()) {
    const { entry, hidden, outer } = next;
    const { element } = entry;
    const fresh = whole || entry.sent === "";
    const touched =
      next.touched || fresh || changed.attributes.has(element) || changed.arrived.has(element);
    entry.pass = pass;
    if (fresh) {
      byId.set(entry.id, entry);
      suspectIfHost(entry);
    }
    const open = entry.shadow ? null : openRootOf(element);
    const opened = open && enterRoot(open);
    if (entry.shadow) shadowRoots.push(entry.shadow);
    const wasHidden = entry.style === HIDDEN;
    // A shadow tree has rules of its own, which reach its host and what is slotted into it.
    const rules = entry.shadow ? null : next.rules;
    const match = rules ? (rules.get(element) ?? NO_RULE) : ANY_RULE;
    const restyled = restyle(entry, hidden, touched, match, outer);
    counters ||= (entry.style & COUNTS) !== 0;
    lists ||= entry.marker !== "" || entry.tag === "ol";
    // A closed shadow root makes no mutation record. One sign of it is that its host's children
    // lose their computed style. For a childless host, the sign is a new height (below).
    if (!fresh && !hidden && !wasHidden && entry.style === HIDDEN && !entry.computed?.display) {
      suspects.push(parentOf(element));
    }
    if (everything || fresh || opened || restyled || entry.live || changed.content.has(element)) {
      const facts = describe(entry);
      if (fresh && entry.ref) returning.push([entry.id, entry.ref]);
      if (fresh || facts !== entry.sent) sent.push(facts);
      entry.sent = facts;
    }
    if (entry.children.length === 0 && !entry.shadow && heightChanged(entry) && !fresh) {
      suspects.push(element);
    }
    const hides = (entry.style & (HIDDEN | HIDES_CONTENT)) !== 0;
    if (!hides && isModal(entry)) modals.push(element);
    const folded = entry.tag === "details" && !element.hasAttribute("open");
    const summary = folded ? entry.children.find((child) => child.tag === "summary") : null;
    for (let index = entry.children.length - 1; index >= 0; index--) {
      const child = entry.children[index] as Entry;
      const hidden = hides || (folded && child !== summary);
      // What a `<details>` holds inherits from a box inside it, which only the browser sees.
      const through = entry.tag === "details" && child.tag !== "summary";
      stack.push({
        entry: child,
        hidden,
        touched,
        rules,
        outer: through ? -1 : entry.style,
      });
    }
  }
  forgetChanges();
  for (const entry of root && (counters || lists) ? recount(root, counters) : []) {
    entry.sent = describe(entry);
    sent.push(entry.sent);
  }

  const head = JSON.stringify({
    pass,
    whole,
    root: root?.id ?? 0,
    removed: forgetUnreached(),
    returning,
    ...surveyPage(root, modals, listeners),
    suspects: suspects.length,
    wantedSheets: takeWantedSheets(),
    growth: takeGrowth(),
    title: document.title,
    rejected: takeRejections(),
  } satisfies Omit<Update, "elements">);
  return `${head.slice(0, -1)},"elements":[${sent.join()}]}`;
}

/** Forgets the elements that this read didn't reach, and gives the ids that the core still has. */
function forgetUnreached() {
  const removed: number[] = [];
  for (const entry of byId.values()) {
    if (entry.pass === pass) continue;
    if (entry.sent) removed.push(entry.id);
    entry.sent = "";
    entry.children = [];
    if (!entry.element.isConnected) byId.delete(entry.id);
  }
  return removed;
}
