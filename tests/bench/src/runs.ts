// What a run says of itself, and how it joins the results of earlier ones.

import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { availableParallelism, cpus } from "node:os";
import { join } from "node:path";
import { TARGET } from "./places.js";
import { CHROME } from "./player.js";
import type { Results } from "./results.js";

export function machine(): string {
  const version = execFileSync(CHROME, ["--version"], { encoding: "utf8", stdio: "pipe" });
  const browser = version.match(/^\D+\d+/);
  return `${availableParallelism()} cores of ${cpus()[0].model}, ${browser}, Node ${process.version}`;
}

/** From the last run of `cargo bench --bench scaling`, if there was one. */
export function scaling(): Results["scaling"] {
  const ratios = ["kept", "diff", "render"].flatMap((name) => {
    const files = ["n", "10n"].map((it) =>
      join(TARGET, "criterion", name, it, "new/estimates.json"),
    );
    if (!files.every(existsSync)) return [];
    const [small, large] = files.map((file) => JSON.parse(readFileSync(file, "utf8")).median);
    return [[name, large.point_estimate / small.point_estimate]];
  });
  return Object.fromEntries(ratios);
}

/** A later row replaces an earlier one whole, so that no row mixes runs. */
export function joined(earlier: Results, later: Results): Results {
  const redone = later.runs.flatMap((run) => run.parts);
  const runs = earlier.runs
    .map((run) => ({ ...run, parts: run.parts.filter((part) => !redone.includes(part)) }))
    .filter((run) => run.parts.length > 0);
  const groups = Object.keys({ ...earlier.groups, ...later.groups }).map((group) => [
    group,
    { ...earlier.groups[group], ...later.groups[group] },
  ]);
  return {
    version: later.version,
    runs: [...runs, ...later.runs],
    groups: Object.fromEntries(groups),
    memoryMb: redone.includes("documents") ? later.memoryMb : earlier.memoryMb,
    scaling: { ...earlier.scaling, ...later.scaling },
  };
}
