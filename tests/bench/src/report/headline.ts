// The README's table.

import { type Figures, type Results, rowsOf } from "../results.js";
import { number, paragraphs, table } from "./markdown.js";
import { total } from "./tables.js";

/** Each column's heading, and its surface. */
const COLUMNS = {
  tabhand: "tabhand CLI",
  Playwright: "Playwright",
  "agent-browser": "agent-browser",
  "Playwright MCP": "@playwright/mcp",
  Stagehand: "Stagehand",
};

export function headline(results: Results): string {
  const [rows, surfaces] = [rowsOf(results), Object.values(COLUMNS)];
  const ofBakeoff = (figure: (it: Figures) => unknown) =>
    surfaces.map((surface) => total(results.groups.bakeoff ?? {}, surface, figure));
  const ofTask = (task: string, figure: (it: Figures) => number | undefined, unit = "") =>
    surfaces.map((surface) => {
      const figures = rows[task]?.[surface];
      if (!figures) return "not run";
      const value = figure(figures);
      return value === undefined ? figures.outcome : number(value) + unit;
    });
  const time = (task: string) => ofTask(task, (it) => it.ms?.median, " ms");
  const lines = {
    "Of eleven tasks, done with trusted input": ofBakeoff((it) => it.outcome === "passed"),
    "Characters read to see their effects": ofBakeoff((it) => it.chars),
    "Click and see the effect, small page": time("click and see, small page"),
    "The same on a page of 16,000 elements": time("click and see, large page"),
    "First complete read of that page": time("large page"),
    "Tokens in that read, without link addresses": ofTask(
      "large page",
      (it) => it.tokensWithoutAddresses,
    ),
    "Re-render 500 rows of a page as large, and see": time("a re-render of 500 rows"),
    "Round trips to click and see in a remote browser": ofTask("click and see", (it) => it.trips),
    "Cold start to first snapshot": time("cold start to first snapshot"),
  };
  const when =
    results.runs.length === 1 ? "Side by side in one run" : "Each row side by side in one run";
  const cores = new Set(results.runs.map(({ machine }) => Number.parseInt(machine, 10)));
  return paragraphs([
    `${when}, on ${[...cores].join(" or ")} cores. [Benchmarks](docs/benchmarks.md) has the method and the losses.`,
    table(
      ["Measure", ...Object.keys(COLUMNS)],
      Object.entries(lines).map(([name, cells]) => [name, ...cells]),
    ),
  ]);
}
