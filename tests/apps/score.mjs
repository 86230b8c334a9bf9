// The verdict on one action. docs/applications.md gives the rules in words.

import { isDeepStrictEqual } from "node:util";
import { diffArrays } from "diff";
import { quoted } from "./steps.mjs";

export function holds(text, value) {
  return indexOf(text, value) >= 0;
}

function indexOf(text, value) {
  return value instanceof RegExp ? text.search(value) : text.indexOf(value);
}

/** The lines that went (`-`) and came (`+`) between two reads, but for those that were declared. */
export function difference(before, after, { changes = [], expires = [] }) {
  const masked = (line) => changes.reduce((rest, pattern) => rest.replace(pattern, ""), line);
  const steady = (lines) => lines.map(masked).filter(Boolean);
  const expired = (line) => expires.some((pattern) => holds(line, pattern));
  return diffArrays(steady(before), steady(after)).flatMap(({ added, removed, value }) => {
    if (added) return value.map((line) => `+ ${line}`);
    const left = removed ? value.filter((line) => !expired(line)) : [];
    return left.map((line) => `- ${line}`);
  });
}

/** How a text falls short of the values that a step expects. */
export function lacks(text, { shows = [], ordered = false, gone = [] }) {
  const faults = [];
  let rest = text;
  for (const value of shows) {
    const at = indexOf(rest, value);
    if (at < 0) faults.push(`${holds(text, value) ? "out of order" : "lacks"}: ${quoted(value)}`);
    else if (ordered) rest = rest.slice(at + 1);
  }
  const kept = gone.filter((value) => holds(text, value));
  return [...faults, ...kept.map((value) => `still holds: ${quoted(value)}`)];
}

/**
 * `result` is `{ shown, flagged, unchanged, at }`: the part of the tool's text that tells what the
 * page now holds, whether it said `still working` or `no change`, and when it came. `sightings` are
 * the observer's `{ at, before, after }`, and `state` is the application's answer to the step.
 */
export function score(step, { result, first, second, sightings, state }) {
  const late = difference(first, second, step);
  const faults = lacks(result.shown, step);
  if (result.unchanged && step.gone?.length) faults.push("says that nothing changed");
  if (step.state && !isDeepStrictEqual(state, step.state[1])) {
    faults.push(`the application holds ${quoted(state)}, not ${quoted(step.state[1])}`);
  }
  if (late.length) faults.push("the page changed after the result");

  const changedAt = sightings
    .filter(({ before, after }) => difference(before, after, step).length)
    .map(({ at }) => at);
  const inTime = changedAt.filter((at) => at <= result.at);
  // A change can land in the moment that the first read takes. Only the observer sees that one.
  const seenLater = inTime.length < changedAt.length;
  const whole = faults.length === 0;
  return {
    verdict: whole ? "whole" : result.flagged ? "flagged" : "miss",
    falseFlag: result.flagged && !late.length && !seenLater,
    lagMs: whole && inTime.length ? result.at - Math.max(...inTime) : undefined,
    seenLater,
    faults,
    late,
  };
}
