// What tabhand aims at, as ratios within one run.

import { type Figures, type Results, rowsOf } from "../results.js";
import { FLOOR, isPeer } from "../surfaces/index.js";
import { number, section } from "./markdown.js";

/** A figure, or what became of the task that should have given it. */
type Value = number | Figures["outcome"] | undefined;

interface Against {
  name: string;
  value: Value;
}

interface Goal {
  measure: string;
  ours: Value;
  /** What `ours` is divided by. A goal with none is a plain figure. */
  against?: Against;
  unit: string;
  most: number;
}

const [CLI, LIBRARY, AGENT] = ["tabhand CLI", "tabhand library", "agent-browser"];
const BEST = "the best peer";
const FIGURES = {
  ms: (it: Figures) => it.ms?.median,
  tokens: (it: Figures) => it.tokensWithoutAddresses,
  trips: (it: Figures) => it.trips,
};

function goals(results: Results): Goal[] {
  const { groups, memoryMb, scaling } = results;
  const rows = rowsOf(results);
  const value = (task: string, surface: string, unit: keyof typeof FIGURES = "ms"): Value => {
    const figures = rows[task]?.[surface];
    return figures?.outcome === "passed" ? FIGURES[unit](figures) : figures?.outcome;
  };
  const best = (task: string, unit: keyof typeof FIGURES): Against => {
    const peers = Object.keys(rows[task] ?? {})
      .filter(isPeer)
      .map((name) => ({ name, value: value(task, name, unit) }))
      .filter((peer) => typeof peer.value === "number");
    return peers.toSorted((a, b) => Number(a.value) - Number(b.value))[0] ?? { name: BEST };
  };
  const time = (measure: string, task: string, peer: string, most: number, own = CLI): Goal => {
    const against = peer === BEST ? best(task, "ms") : { name: peer, value: value(task, peer) };
    return { measure, ours: value(task, own), against, unit: "ms", most };
  };
  const trips = (task: string, most: number): Goal => {
    const measure = `Round trips in sequence: ${task}`;
    return { measure, ours: value(task, CLI, "trips"), unit: "", most };
  };
  const tokens = (page: string): Goal => ({
    measure: `Tokens in a snapshot without link addresses, ${page}`,
    ours: value(page, CLI, "tokens"),
    against: best(page, "tokens"),
    unit: "tokens",
    most: 0.8,
  });
  const late = "a late effect, from its coming";
  const changes = Object.keys(groups.changes ?? {}).filter((task) => task !== late);
  return [
    time("Click and see, large page", "click and see, large page", AGENT, 0.025),
    time("Click and see, large page", "click and see, large page", "Playwright", 0.08),
    time("Click and see, 16,000 elements", "click and see, 16,000 elements", FLOOR, 2),
    time("Click and see, 64,000 elements", "click and see, 64,000 elements", FLOOR, 2),
    {
      measure: "`diff` of an idle page, 64,000 elements",
      ours: value("idle diff, 64,000 elements", CLI),
      against: { name: "100 elements", value: value("idle diff, 100 elements", CLI) },
      unit: "ms",
      most: 2,
    },
    ...changes.map((task) => time(`Change and see: ${task}`, task, BEST, 0.5)),
    { measure: `Change and see: ${late}`, ours: value(late, CLI), unit: "ms", most: 50 },
    time("Click and see, small page", "click and see, small page", AGENT, 0.9),
    time("`open` and see", "open and see", BEST, 1),
    time("`scroll` and see", "scroll and see", BEST, 1),
    time("First complete read, large page", "large page", "Playwright", 0.45, LIBRARY),
    trips("click and see", 3),
    trips("fill and see", 4),
    trips("type 20 characters and see", 6),
    trips("open and see, 15 frames", 14),
    trips("click and see, 15 frames", 4),
    trips("open and see, 25 frames", 14),
    trips("click and see, 25 frames", 4),
    {
      measure: "Kept tree's diff of one change, at 10 × the nodes",
      ours: scaling.kept,
      unit: "×",
      most: 3,
    },
    time("First complete read, medium page", "medium page", "Playwright", 0.6, LIBRARY),
    tokens("large page"),
    tokens("medium page"),
    time("Cold start to first snapshot", "cold start to first snapshot", AGENT, 0.9),
    time("Warm `get title`", "get title", AGENT, 1),
    { measure: "Daemon memory after the snapshots", ours: memoryMb[CLI], unit: "MB", most: 60 },
    {
      measure: "Diff of two snapshots, at 10 × the nodes",
      ours: scaling.diff,
      unit: "×",
      most: 12,
    },
    { measure: "Render at 10 × the nodes", ours: scaling.render, unit: "×", most: 12 },
  ];
}

function cells({ measure, ours, against, unit, most }: Goal): string[] {
  const written = (value: Value) =>
    typeof value === "number"
      ? `${unit === "×" ? value.toFixed(1) : number(value)} ${unit}`.trim()
      : (value ?? "not run");
  const ratio = Number(ours) / Number(against ? against.value : 1);
  const verdict = ratio <= most ? "met" : "**missed**";
  return [
    measure,
    written(ours),
    against ? `${against.name}: ${written(against.value)}` : "",
    against && ratio >= 0 ? `${ratio.toFixed(ratio < 0.1 ? 3 : 2)} ×` : "",
    `${most} ${against ? "×" : unit}`.trim(),
    typeof ours === "number" && Number.isNaN(ratio) ? "not judged" : verdict,
  ];
}

/** The goals whose tasks tabhand was given. One that it failed is missed. */
export function targets(results: Results): string {
  const rows = goals(results).filter((goal) => goal.ours !== undefined);
  return section(
    "Targets",
    ["Measure", "tabhand", "Against", "Ratio", "At most", ""],
    rows.map(cells),
  );
}
