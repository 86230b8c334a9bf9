// A run as Markdown.

import type { Figures, Results, Row } from "../results.js";
import { FLOOR } from "../surfaces/index.js";
import { number, paragraphs, section } from "./markdown.js";
import { targets } from "./targets.js";

type Group = Record<string, Row>;
/** A table's row: its name, and its cell for each surface. */
type Line = [name: string, cell: (surface: string) => string | undefined];

/** Says which figures were taken together, and on what. */
export function provenance({ runs }: Results): string {
  const where = ({ machine, rounds }: Results["runs"][number]) =>
    `${rounds} round${rounds === 1 ? "" : "s"} on ${machine}`;
  if (runs.length === 1) return `Medians from one run of ${where(runs[0])}.`;
  const each = runs.map(
    (run) => `- ${run.parts.map((it) => `\`${it}\``).join(", ")}: ${where(run)}.`,
  );
  return `Medians from ${runs.length} runs. Each row, and each ratio, is from one of them.\n\n${each.join("\n")}`;
}

export function total(group: Group, surface: string, figure: (it: Figures) => unknown): string {
  const rows = Object.values(group).filter((row) => row[surface]);
  if (rows.length === 0) return "not run";
  return number(rows.reduce((sum, row) => sum + Number(figure(row[surface]) ?? 0), 0));
}

function time({ outcome, ms }: Figures): string {
  if (!ms) return outcome === "unsupported" ? outcome : `**${outcome}**`;
  return `${number(ms.median)} ±${number((ms.high - ms.low) / 2)}`;
}

function timeToSee(figures: Figures): string {
  return figures.told === false ? `${time(figures)} †` : time(figures);
}

function trips(figures: Figures): string {
  return figures.ms ? `${figures.trips} in ${number(figures.ms.median)} ms` : time(figures);
}

function lines(group: Group, show: (it: Figures) => string | undefined, suffix = ""): Line[] {
  return Object.entries(group).map(([task, row]) => [
    task + suffix,
    (surface) => row[surface] && show(row[surface]),
  ]);
}

function bySurface(title: string, group: Group, all: Line[], without?: string): string {
  const surfaces = [...new Set(Object.values(group).flatMap(Object.keys))].filter(
    (surface) => surface !== without,
  );
  const rows = all.map(([name, cell]) => [name, ...surfaces.map((it) => cell(it) ?? "")]);
  return section(
    title,
    ["", ...surfaces],
    rows.filter(([, ...cells]) => cells.some(Boolean)),
  );
}

function bakeoffTotals(group: Group): Line[] {
  const read = (figure: (it: Figures) => unknown) => (surface: string) =>
    surface === FLOOR ? "" : total(group, surface, figure);
  return [
    ["Passed, of 11", (surface) => total(group, surface, (it) => it.outcome === "passed")],
    ["Of those, showed the effect", read((it) => it.told)],
    ["Characters read for those", read((it) => it.chars)],
    ["Tokens read for those", read((it) => it.tokens)],
  ];
}

function sizesOfReads(group: Group, memoryMb: Results["memoryMb"]): Line[] {
  const percent = (share: number) => `${Math.floor(share * 1000) / 10}%`;
  const count = (value?: number) => (value === undefined ? "" : number(value));
  const shown: Record<string, (it: Figures) => string | undefined> = {
    characters: (it) => count(it.chars),
    tokens: (it) => count(it.tokens),
    "tokens without link addresses": (it) => count(it.tokensWithoutAddresses),
    "text, controls kept": ({ kept }) => kept && `${percent(kept.text)}, ${percent(kept.controls)}`,
  };
  const ofTasks = Object.entries(group).flatMap(([task, row]) =>
    Object.entries(shown).flatMap(([name, show]) => lines({ [task]: row }, show, `: ${name}`)),
  );
  return [...ofTasks, ["memory afterwards, MB", (surface) => count(memoryMb[surface])]];
}

/** Every figure, by task and surface. */
export function details({ groups, memoryMb }: Results): string {
  const {
    commands = {},
    bakeoff = {},
    snapshots = {},
    sizes = {},
    changes = {},
    link = {},
  } = groups;
  const times = (title: string, group: Group) => bySurface(title, group, lines(group, timeToSee));
  return paragraphs([
    times("Generated pages, in milliseconds", sizes),
    times("Harder changes at 16,000 elements, in milliseconds to act and see", changes),
    bySurface("Round trips in sequence, with 50 ms of delay each way", link, lines(link, trips)),
    times("Commands, in milliseconds", commands),
    bySurface("The bake-off, in milliseconds to act and see the effect", bakeoff, [
      ...lines(bakeoff, time),
      ...bakeoffTotals(bakeoff),
    ]),
    times("Documentation pages, in milliseconds", snapshots),
    bySurface("Documentation pages, in size", snapshots, sizesOfReads(snapshots, memoryMb), FLOOR),
  ]);
}

export function tables(results: Results): string {
  return `${paragraphs([provenance(results), targets(results), details(results)])}\n`;
}
