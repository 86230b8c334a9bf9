// A run as Markdown.

import type { Figures, Results } from "./results.js";
import { figureOf, goals } from "./targets.js";

export function number(value: number): string {
  const digits = value < 10 && value % 1 ? 1 : 0;
  return value.toLocaleString("en", {
    minimumFractionDigits: digits,
    maximumFractionDigits: digits,
  });
}

function table(title: string, head: string[], rows: string[][]): string {
  const line = (cells: string[]) => `| ${cells.join(" | ")} |`;
  const rule = `|${"---|".repeat(head.length)}`;
  return rows.length ? [`### ${title}\n`, line(head), rule, ...rows.map(line)].join("\n") : "";
}

function time({ outcome, ms }: Figures): string {
  if (!ms) return outcome === "unsupported" ? outcome : `**${outcome}**`;
  return `${number(ms.median)} ±${number((ms.high - ms.low) / 2)}`;
}

export function tables(results: Results): string {
  const { commands = {}, bakeoff = {}, snapshots = {} } = results.groups;
  const surfaces = Object.keys(Object.values({ ...commands, ...bakeoff, ...snapshots })[0] ?? {});
  const row = (name: string, cell: (surface: string) => string) => [name, ...surfaces.map(cell)];
  const times = (tasks: typeof commands) =>
    Object.entries(tasks).map(([name, figures]) => row(name, (surface) => time(figures[surface])));
  const total = (name: string, count: (figures: Figures) => number | boolean | undefined) =>
    row(name, (surface) =>
      number(Object.values(bakeoff).reduce((sum, it) => sum + Number(count(it[surface]) ?? 0), 0)),
    );
  const totals = [
    total("Passed, of 11", (it) => it.outcome === "passed"),
    total("Of those, showed the effect", (it) => it.told),
    total("Characters read for those", (it) => it.chars),
    total("Tokens read for those", (it) => it.tokens),
  ];
  const percent = (share: number) => `${(Math.floor(share * 1000) / 10).toString()}%`;
  const sizes = Object.entries(snapshots).flatMap(([task, figures]) => {
    const cell = (show: (it: Figures) => string | undefined) => (surface: string) =>
      show(figures[surface]) ?? "";
    const rows = [
      row(
        `${task}: characters`,
        cell(({ chars }) => chars?.toLocaleString("en")),
      ),
      row(
        `${task}: tokens`,
        cell(({ tokens }) => tokens?.toLocaleString("en")),
      ),
      row(
        `${task}: text, controls kept`,
        cell(({ kept }) => kept && `${percent(kept.text)}, ${percent(kept.controls)}`),
      ),
    ];
    return rows.filter(([, ...cells]) => cells.some(Boolean));
  });
  const memory = row("memory afterwards, MB", (surface) => number(results.memoryMb[surface] ?? 0));
  const aims = goals(results).map((goal) => {
    const { measure, ours, against, unit, most } = goal;
    const [figure, scale] = [figureOf(goal), against ? "×" : unit];
    return [
      measure,
      `${unit === "×" ? ours.toFixed(1) : number(ours)} ${unit}`,
      against ? `${against.name}: ${number(against.value)} ${unit}` : "",
      against ? `${figure.toFixed(2)} ×` : "",
      `${most} ${scale}`,
      figure <= most ? "met" : "**missed**",
    ];
  });
  const head = ["", ...surfaces];
  const link = Object.entries(results.groups.link ?? {});
  const trips = link.map(([name, row]) => [
    name,
    ...Object.values(row).map((it) =>
      it.ms ? `${it.trips} (${number(it.ms.median)} ms)` : time(it),
    ),
  ]);
  const parts = [
    `${results.machine}. Medians of ${results.rounds} rounds.`,
    table("Targets", ["Measure", "tabhand", "Peer", "Ratio", "At most", ""], aims),
    table("Commands, in milliseconds", head, times(commands)),
    table("The bake-off, in milliseconds to act and see the effect", head, [
      ...times(bakeoff),
      ...(results.groups.bakeoff ? totals : []),
    ]),
    table("Round trips in sequence", ["", ...Object.keys(link[0]?.[1] ?? {})], trips),
    table("Documentation pages, in milliseconds", head, times(snapshots)),
    table("Documentation pages, in size", head, sizes.length ? [...sizes, memory] : []),
  ];
  return `${parts.filter(Boolean).join("\n\n")}\n`;
}
