// `make apps`: plays the jobs, prints the score, and keeps every record as JSON.

import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { ROOT } from "../bench/dist/places.js";
import { checkSight } from "../sight/oracle.mjs";
import { APPLICATIONS } from "./applications.mjs";
import { playJob } from "./play.mjs";
import { report } from "./tables.mjs";
import { TOOLS } from "./tools/index.mjs";

const { values } = parseArgs({
  options: {
    app: { type: "string", default: Object.keys(APPLICATIONS).join() },
    job: { type: "string" },
    tool: { type: "string", default: "tabhand" },
    tabhand: { type: "string", default: join(ROOT, "target/release/tabhand") },
    "side-by-side": { type: "string", default: "3" },
    "second-read": { type: "string", default: "4000" },
    "count-all": { type: "boolean" },
    sight: { type: "boolean" },
    verbose: { type: "boolean" },
    screenshots: { type: "string" },
    json: { type: "string", default: join(ROOT, "target/apps/results.json") },
  },
});

function refuse(message) {
  console.error(message);
  process.exit(2);
}

function names(option, known) {
  const chosen = values[option]?.split(",") ?? known;
  const unknown = chosen.find((name) => !known.includes(name));
  if (unknown !== undefined) refuse(`--${option} takes ${known.join(", ")}, not "${unknown}"`);
  return chosen;
}

function count(option) {
  if (!/^[1-9]\d*$/.test(values[option])) refuse(`--${option} takes a whole number above 0`);
  return Number(values[option]);
}

function print(record) {
  const { tool, application, job, step, action, verdict, falseFlag, fault, faults, lagMs } = record;
  if (verdict === "whole" && !falseFlag && !values.verbose) return;
  const notes = [
    falseFlag && "false flag",
    fault && `known fault: ${fault}`,
    record.onPage === false && "the page never showed the values",
    verdict === "whole" && record.seenLater && "the observer saw a later change",
    record.onPage && record.lackedLater.length && "a later snapshot falls short too",
    lagMs !== undefined && `${lagMs} ms after the last change`,
  ];
  const head = `${tool}, ${application}, ${job} ${step}: ${action}`;
  const lines = [`${[verdict, ...notes].filter(Boolean).join("; ")} · ${head}`];
  const add = (mark, text) => text && lines.push(text.replace(/^/gm, `  ${mark} `));
  add("!", faults.join("\n"));
  if (values.verbose) {
    add("│", record.text ?? record.snapshot);
    add("wait settled │", record.settled);
    add("later", record.late?.join("\n"));
  }
  console.error(lines.join("\n"));
}

/** With `--offset` the snapshot doesn't count as a look, so the next result is what it would be. */
async function checkSnapshot(record, { witness, tool }) {
  const snapshot = () => tool.run("--json", "snapshot", "--full", "--offset", "0");
  record.sight = await checkSight(witness.page, async () => JSON.parse(await snapshot()).nodes);
  for (const fault of record.sight) {
    console.error(`${fault} · ${record.application}, ${record.job} ${record.step}`);
    process.exitCode = 1;
  }
}

async function afterAction(record, stage) {
  const { witness } = stage;
  print(record);
  if (values.sight && record.tool === "tabhand") await checkSnapshot(record, stage);
  if (!values.screenshots) return;
  const { tool, application, job, step } = record;
  const path = join(values.screenshots, `${tool}-${application}-${job}-${step}.png`);
  await witness.page.screenshot({ path });
}

const applications = names("app", Object.keys(APPLICATIONS)).map((name) => APPLICATIONS[name]);
const jobNames = names("job", [
  ...new Set(applications.flatMap(({ jobs }) => jobs.map((job) => job.name))),
]);
const plays = names("tool", Object.keys(TOOLS)).flatMap((tool) =>
  applications.flatMap((application) =>
    application.jobs
      .filter(({ name }) => jobNames.includes(name))
      .map((job, turn) => ({ tool, application, job, turn, records: [] })),
  ),
);
const options = {
  executable: resolve(values.tabhand),
  secondReadMs: count("second-read"),
  afterAction,
};

// Applications take turns, so that the slowest to start don't all start together.
const queue = plays.toSorted((a, b) => a.turn - b.turn);
async function work() {
  for (let play = queue.shift(); play; play = queue.shift()) {
    play.records = await playJob(play.application, play.job, { ...options, tool: play.tool });
    const unreached = play.records.find((record) => record.notReached);
    if (unreached) print(unreached);
  }
}
await Promise.all(Array.from({ length: count("side-by-side") }, work));

const records = plays.flatMap((play) => play.records);
mkdirSync(dirname(values.json), { recursive: true });
writeFileSync(values.json, JSON.stringify({ version: 1, options: values, records }, null, 2));
console.log(report(records, { countAll: values["count-all"] }));
