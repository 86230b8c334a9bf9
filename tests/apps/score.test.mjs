import assert from "node:assert/strict";
import { test } from "node:test";
import { APPLICATIONS } from "./applications.mjs";
import { score } from "./score.mjs";
import { report, summary } from "./tables.mjs";
import { findRef } from "./targets.mjs";
import { interpret } from "./tools/tabhand.mjs";

const FLAG = "still working: a request. Run `wait settled`";

/** Scores a text of tabhand's that came at 1,000 ms. */
function scored(step, text, { first = ["a"], second = first, sightings = [], state } = {}) {
  const result = { ...interpret(text), at: 1000 };
  return score(step, { result, first, second, sightings, state });
}
const verdict = (...args) => scored(...args).verdict;
const sighting = (at, before, after) => ({ at, before: [before], after: [after] });

test("a result is whole only with its values, a page at rest and the application's word", () => {
  const step = { shows: ["Saved", /3 rows/], state: ["rows", [3]] };
  const text = '+ status "Saved 3 rows"';
  assert.equal(verdict(step, text, { state: [3] }), "whole");
  assert.equal(verdict(step, '+ status "Saved"', { state: [3] }), "miss");
  assert.equal(verdict(step, text, { state: [2] }), "miss");
  const late = scored(step, text, { state: [3], second: ["b"] });
  assert.deepEqual([late.verdict, late.late], ["miss", ["- a", "+ b"]]);
});

test("lines that change places are a difference", () => {
  assert.equal(verdict({}, "", { first: ["a", "b"], second: ["b", "a"] }), "miss");
});

test("a value doesn't count where it was removed, replaced or is waited for", () => {
  const texts = ['- status "Saved"', '~ status "Failed" (was "Saved")', 'still working: "Saved"'];
  for (const text of texts) assert.notEqual(verdict({ shows: ["Saved"] }, text), "whole", text);
});

test("values can be asked for in order, or to be gone", () => {
  const ordered = { shows: ["Oslo", "Bari"], ordered: true };
  assert.equal(verdict(ordered, "+ Oslo\n+ Bari"), "whole");
  assert.equal(verdict(ordered, "+ Bari\n+ Oslo"), "miss");
  assert.equal(verdict({ gone: ["Edit"] }, '- dialog "Edit"'), "whole");
  assert.equal(verdict({ gone: ["Edit"] }, '~ dialog "Edit" busy'), "miss");
  assert.equal(verdict({ gone: ["Edit"] }, "no change"), "miss");
});

test("what expires may leave, but not arrive", () => {
  const step = { expires: [/toast/] };
  assert.equal(verdict(step, "", { first: ["a", "toast"], second: ["a"] }), "whole");
  assert.equal(verdict(step, "", { first: ["a"], second: ["a", "toast"] }), "miss");
});

test("what changes by itself doesn't hide the rest of its line", () => {
  const [step, first] = [{ changes: [/\d+s ago/] }, ["old.txt 1s ago"]];
  assert.equal(verdict(step, "", { first, second: ["old.txt 5s ago"] }), "whole");
  assert.equal(verdict(step, "", { first, second: ["new.txt 5s ago"] }), "miss");
});

test("a flag is false only when nothing was to come", () => {
  const judged = (...args) => {
    const { verdict, falseFlag } = scored(...args);
    return [verdict, falseFlag];
  };
  const step = { shows: ["b"] };
  assert.deepEqual(judged(step, FLAG, { second: ["b"] }), ["flagged", false]);
  assert.deepEqual(judged(step, FLAG, { sightings: [sighting(1010, "a", "b")] }), [
    "flagged",
    false,
  ]);
  assert.deepEqual(judged(step, FLAG), ["flagged", true]);
  assert.deepEqual(judged(step, `+ b\n${FLAG}`), ["whole", true]);
  assert.deepEqual(judged(step, '+ text "still working"'), ["miss", false]);
});

test("the time runs from the last change that wasn't declared, for whole results", () => {
  const step = { changes: [/tick \d/] };
  const sightings = [
    sighting(700, "a", "b"),
    sighting(880, "b", "c"),
    sighting(990, "tick 1", "tick 2"),
  ];
  assert.equal(scored(step, "", { sightings }).lagMs, 120);
  assert.equal(scored(step, "", { sightings, second: ["d"] }).lagMs, undefined);
  assert.equal(scored(step, "").lagMs, undefined);
});

test("the table counts every verdict, and known faults only when asked to", () => {
  const record = (verdict, more) => ({ tool: "t", application: "a", verdict, ...more });
  const records = [
    record("whole", { lagMs: 30, falseFlag: true }),
    record("flagged"),
    record("miss"),
    record("error", { notReached: true }),
    record("miss", { fault: "slider", action: "fill /a|b/" }),
  ];
  const quarter = "1 (25.0%)";
  const row = `| t | a | 4 | ${quarter} | ${quarter} | ${quarter} | 1, 1 not reached | ${quarter} | 30 ms |`;
  assert.ok(report(records).includes(row), report(records));
  assert.ok(report(records).endsWith("| a | `fill /a\\|b/` | slider | miss |"));
  assert.match(report(records, { countAll: true }), /\| t \| a \| 5 .* 2 \(40\.0%\)/);
  const { medianMs, p95Ms } = summary(
    Array.from({ length: 100 }, (_, at) => ({ lagMs: 100 - at })),
  );
  assert.deepEqual([medianMs, p95Ms], [50, 95]);
});

test("a target is found in each tool's snapshot", () => {
  const edit = { role: "button", name: "Edit", after: "Oslo" };
  const ours = 'button "Edit" @e1\ncell "Oslo"\nbutton "Edit @e7" @e2\nbutton "Edit" @e3 disabled';
  assert.equal(findRef(ours, edit, /@e\d+/), "@e3");
  assert.equal(findRef(ours, { ...edit, after: "Bari" }, /@e\d+/), undefined);
  const theirs = '- cell "Oslo" [ref=e1]\n- button [ref=e2]:\n  - generic [ref=e3]: Edit';
  assert.equal(findRef(theirs, edit, /(?<=ref=)e\d+/), "e2");
});

test("the jobs are many enough, without those that have a known fault", () => {
  const counts = Object.values(APPLICATIONS).map(
    ({ jobs }) => jobs.flatMap(({ steps }) => steps).filter(({ fault }) => !fault).length,
  );
  assert.ok(Math.min(...counts) >= 25, String(counts));
  assert.ok(counts.reduce((sum, count) => sum + count) >= 210, String(counts));
});
