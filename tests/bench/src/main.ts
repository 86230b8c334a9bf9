// Runs the benchmark. docs/benchmarks.md has the options.

import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { availableParallelism, cpus } from "node:os";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { chart } from "./chart.js";
import { PARTS } from "./parts.js";
import { ROOT, TABHAND } from "./places.js";
import { CHROME } from "./player.js";
import type { Results } from "./results.js";
import { Site } from "./site.js";
import { Suite } from "./suite.js";
import { SURFACES } from "./surfaces/index.js";
import { tables } from "./tables.js";

const TARGET = resolve(ROOT, process.env.CARGO_TARGET_DIR ?? "target");
const { values } = parseArgs({
  options: {
    rounds: { type: "string", default: "7" },
    surface: { type: "string", multiple: true },
    part: { type: "string", multiple: true },
    tabhand: { type: "string" },
    methods: { type: "boolean", default: false },
    out: { type: "string", default: join(TARGET, "bench") },
  },
});

function refuse(why: string): never {
  console.error(why);
  process.exit(2);
}

function check(kind: string, names: string[], known: string[]): void {
  const unknown = names.find((name) => !known.includes(name));
  if (unknown !== undefined) refuse(`no ${kind} "${unknown}"; there are: ${known.join(", ")}`);
}

/** From the last run of `cargo bench --bench scaling`, if there was one. */
function scaling(): Results["scaling"] {
  const ratios = ["diff", "render"].flatMap((name) => {
    const files = ["n", "10n"].map((it) =>
      join(TARGET, "criterion", name, it, "new/estimates.json"),
    );
    if (!files.every(existsSync)) return [];
    const [small, large] = files.map((file) => JSON.parse(readFileSync(file, "utf8")).median);
    return [[name, large.point_estimate / small.point_estimate]];
  });
  return Object.fromEntries(ratios);
}

const rounds = Number(values.rounds);
if (!Number.isInteger(rounds) || rounds < 1) refuse("--rounds takes a whole number from 1");
check("surface", values.surface ?? [], [...Object.keys(SURFACES), "control"]);
const site = await Site.start();
const parts = values.part ?? Object.keys(PARTS);
check("part", parts, Object.keys(PARTS));
const suite = new Suite(site, {
  rounds,
  tabhand: resolve(values.tabhand ?? TABHAND),
  methods: values.methods,
});
for (const name of parts) {
  console.error(`Running ${name}`);
  const part = PARTS[name];
  const usual = part.surfaces.filter((it) => !(values.tabhand && SURFACES[it].packaged));
  await part.play(suite, values.surface ?? usual);
}
site.close();

const browser = execFileSync(CHROME, ["--version"], { encoding: "utf8", stdio: "pipe" }).match(
  /^\D+\d+/,
);
const results: Results = {
  version: 1,
  machine: `${availableParallelism()} cores of ${cpus()[0].model}, ${browser}, Node ${process.version}`,
  rounds,
  groups: suite.groups(),
  memoryMb: suite.memoryMb,
  scaling: scaling(),
};
mkdirSync(values.out, { recursive: true });
writeFileSync(join(values.out, "results.json"), JSON.stringify(results, null, 1));
writeFileSync(join(values.out, "tables.md"), tables(results));
writeFileSync(join(values.out, "chart.svg"), chart(results));
console.log(tables(results));
for (const [task, row] of Object.values(results.groups).flatMap(Object.entries)) {
  for (const [surface, { error }] of Object.entries<{ error?: string }>(row)) {
    if (error) console.error(`${surface} failed ${task}: ${JSON.stringify(error)}`);
    if (error && surface.startsWith("tabhand")) process.exitCode = 1;
  }
}
console.error(`Wrote results.json, tables.md and chart.svg in ${values.out}`);
