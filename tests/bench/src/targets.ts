// What tabhand aims at, as ratios within one run.

import type { Results } from "./results.js";

export interface Goal {
  measure: string;
  ours: number;
  /** What `ours` is divided by. A goal with none is a plain figure. */
  against?: { name: string; value: number };
  unit: string;
  most: number;
}

export function figureOf({ ours, against }: Goal): number {
  return ours / (against?.value ?? 1);
}

/** The goals that this run has the figures for. */
export function goals({ groups, memoryMb, scaling }: Results): Goal[] {
  const time = (measure: string, task: string, own: string, name: string, most: number): Goal => {
    const row = Object.values(groups).find((tasks) => task in tasks)?.[task];
    const median = (surface: string) => row?.[surface]?.ms?.median ?? Number.NaN;
    return { measure, ours: median(own), against: { name, value: median(name) }, unit: "ms", most };
  };
  const tokens = (page: string): Goal => {
    const row = Object.entries(groups.snapshots?.[page] ?? {});
    const counts = row.map(([name, { tokens }]) => ({ name, value: tokens ?? Number.NaN }));
    const peers = counts.filter(({ name, value }) => !name.startsWith("tabhand") && value > 0);
    const against = peers.toSorted((a, b) => a.value - b.value)[0] ?? {
      name: "",
      value: Number.NaN,
    };
    const ours = counts.find(({ name }) => name === CLI)?.value ?? Number.NaN;
    return { measure: `Tokens in a snapshot, ${page}`, ours, against, unit: "tokens", most: 0.8 };
  };
  const [CLI, LIBRARY, AGENT] = ["tabhand CLI", "tabhand library", "agent-browser"];
  const all: Goal[] = [
    time("Click and see, small page", "click and see, small page", CLI, AGENT, 1),
    time("Click and see, large page", "click and see, large page", CLI, AGENT, 0.1),
    time("First complete read, large page", "large page", LIBRARY, "Playwright", 0.6),
    time("First complete read, medium page", "medium page", LIBRARY, "Playwright", 0.6),
    tokens("large page"),
    tokens("medium page"),
    time("Cold start to first snapshot", "cold start to first snapshot", CLI, AGENT, 0.9),
    time("Warm `get title`", "get title", CLI, AGENT, 1),
    {
      measure: "Daemon memory after the snapshots",
      ours: memoryMb[CLI] ?? Number.NaN,
      unit: "MB",
      most: 60,
    },
    { measure: "Diff at 10 × the nodes", ours: scaling.diff, unit: "×", most: 12 },
    { measure: "Render at 10 × the nodes", ours: scaling.render, unit: "×", most: 12 },
  ];
  return all.filter((goal) => Number.isFinite(figureOf(goal)));
}
