// Writes a run's figures into the docs, between `<!-- bench:NAME -->` and `<!-- /bench -->`.

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Results } from "../results.js";
import { chart } from "./chart.js";
import { headline } from "./headline.js";
import { paragraphs } from "./markdown.js";
import { details, provenance } from "./tables.js";
import { targets } from "./targets.js";

const CHART = "![The main measures as bars, tabhand against its peers](benchmarks.svg)";

function rewrite(path: string, blocks: Record<string, string>): void {
  let text = readFileSync(path, "utf8");
  for (const [name, content] of Object.entries(blocks)) {
    const [start, end] = [`<!-- bench:${name} -->`, "<!-- /bench -->"];
    const block = new RegExp(`${start}.*?${end}`, "s");
    if (!block.test(text)) throw new Error(`${path} has no ${start}`);
    text = text.replace(block, () => paragraphs([start, content, end]));
  }
  writeFileSync(path, text);
}

export function publish(results: Results, root: string): void {
  rewrite(join(root, "docs/benchmarks.md"), {
    targets: paragraphs([provenance(results), CHART, targets(results)]),
    details: details(results),
  });
  rewrite(join(root, "README.md"), { headline: headline(results) });
  writeFileSync(join(root, "docs/benchmarks.svg"), chart(results));
}
