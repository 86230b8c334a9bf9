// Runs the benchmark, or publishes its results. docs/benchmarks.md has the options.

import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { PARTS } from "./parts.js";
import { ROOT, TABHAND, TARGET } from "./places.js";
import { chart } from "./report/chart.js";
import { publish } from "./report/publish.js";
import { tables } from "./report/tables.js";
import { type Results, rowsOf } from "./results.js";
import { joined, machine, scaling } from "./runs.js";
import { Site } from "./site.js";
import { Suite } from "./suite.js";
import { isTabhand, SURFACES } from "./surfaces/index.js";

const { values } = parseArgs({
  options: {
    rounds: { type: "string", default: "3" },
    surface: { type: "string", multiple: true },
    part: { type: "string", multiple: true, default: Object.keys(PARTS) },
    tabhand: { type: "string" },
    methods: { type: "boolean", default: false },
    keep: { type: "boolean", default: false },
    publish: { type: "boolean", default: false },
    out: { type: "string", default: join(TARGET, "bench") },
  },
});
const RESULTS = join(values.out, "results.json");

function refuse(why: string): never {
  console.error(why);
  process.exit(2);
}

function check(kind: string, names: string[], known: string[]): void {
  const unknown = names.find((name) => !known.includes(name));
  if (unknown !== undefined) refuse(`no ${kind} "${unknown}"; there are: ${known.join(", ")}`);
}

function stored(): Results {
  if (!existsSync(RESULTS)) refuse(`there is no ${RESULTS}: run the benchmark first`);
  const results = JSON.parse(readFileSync(RESULTS, "utf8"));
  if (results.version !== 2) refuse(`${RESULTS} is from another version of the benchmark`);
  return results;
}

function store(results: Results): void {
  mkdirSync(values.out, { recursive: true });
  writeFileSync(RESULTS, JSON.stringify(results, null, 1));
  writeFileSync(join(values.out, "tables.md"), tables(results));
  writeFileSync(join(values.out, "chart.svg"), chart(results));
}

async function run(): Promise<void> {
  const rounds = Number(values.rounds);
  const tabhand = resolve(values.tabhand ?? TABHAND);
  if (!Number.isInteger(rounds) || rounds < 1) refuse("--rounds takes a whole number from 1");
  if (values.tabhand && !existsSync(tabhand)) refuse(`there is no ${tabhand}`);
  check("surface", values.surface ?? [], [...Object.keys(SURFACES), "control"]);
  check("part", values.part, Object.keys(PARTS));
  const earlier = values.keep && existsSync(RESULTS) ? stored() : undefined;
  const parts: string[] = [];
  const runs = [{ machine: machine(), rounds, parts }];
  const results: Results = { version: 2, runs, groups: {}, memoryMb: {}, scaling: scaling() };
  const site = await Site.start();
  const suite = new Suite(site, { rounds, tabhand, methods: values.methods });
  for (const name of values.part) {
    const [part, began] = [PARTS[name], performance.now()];
    const usual = part.surfaces.filter((it) => !(values.tabhand && SURFACES[it].packaged));
    await part.play(suite, values.surface ?? usual);
    parts.push(name);
    // Stored after each part, so that a run which is cut short keeps what it has.
    Object.assign(results, { groups: suite.groups(), memoryMb: suite.memoryMb });
    store(earlier ? joined(earlier, results) : results);
    console.error(`Ran ${name} in ${Math.round((performance.now() - began) / 1000)} s`);
  }
  site.close();
  console.log(tables(results));
  for (const [task, row] of Object.entries(rowsOf(results))) {
    for (const [surface, { error }] of Object.entries(row)) {
      if (error) console.error(`${surface} failed ${task}: ${JSON.stringify(error)}`);
      if (error && isTabhand(surface)) process.exitCode = 1;
    }
  }
  console.error(`Wrote results.json, tables.md and chart.svg in ${values.out}`);
}

function publishStored(): void {
  const results = stored();
  const done = results.runs.flatMap(({ parts }) => parts);
  const missing = Object.keys(PARTS).filter((part) => !done.includes(part));
  if (missing.length > 0) refuse(`the results lack ${missing.join(", ")}: run those with --keep`);
  // The cargo benchmark may have been run since.
  publish({ ...results, scaling: { ...results.scaling, ...scaling() } }, ROOT);
}

if (values.publish) publishStored();
else await run();
