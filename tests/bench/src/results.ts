// Samples, and the figures that come of them.

import { countTokens } from "gpt-tokenizer/encoding/o200k_base";
import { TimedOut, Unsupported } from "./player.js";
import type { Sample } from "./scene.js";

export interface Spread {
  median: number;
  /** The first and third quartiles. */
  low: number;
  high: number;
}

/** One surface at one task. It has passed only if every round did. */
export interface Figures {
  outcome: "passed" | "failed" | "timed out" | "unsupported";
  error?: string;
  samples: number[];
  ms?: Spread;
  /** Of the response with the median length. */
  chars?: number;
  tokens?: number;
  /** Of a whole page's snapshot. Some tools give each link's address, and others don't. */
  tokensWithoutAddresses?: number;
  /** Whether every action's own result named the effect. */
  told?: boolean;
  kept?: Sample["kept"];
  /** The median count of round trips in sequence. */
  trips?: number;
}

/** One task's figures, by surface. */
export type Row = Record<string, Figures>;

export interface Results {
  version: 2;
  runs: { machine: string; rounds: number; parts: string[] }[];
  /** By group, then task. No two tasks have the same name. */
  groups: Record<string, Record<string, Row>>;
  memoryMb: Record<string, number | undefined>;
  /** The core's time at ten times the nodes, against its time at the smaller size. */
  scaling: Record<string, number>;
}

export function rowsOf({ groups }: Results): Record<string, Row> {
  return Object.assign({}, ...Object.values(groups));
}

/** Playwright gives an address a line under its link, and chrome-devtools-mcp an attribute. */
export function withoutAddresses(snapshot: string): string {
  return snapshot
    .replace(/:\n( *)- \/url: .*(\n\1(?=- ))?/g, (_, _indent, sibling) =>
      sibling ? `:${sibling}` : "",
    )
    .replace(/(?<= link .*) url="[^"]*"/g, "");
}

function tokensIn(text: string): number {
  return countTokens(text, { allowedSpecial: "all" });
}

export function spread(values: number[]): Spread {
  const sorted = values.toSorted((a, b) => a - b);
  const at = (share: number) => {
    const place = share * (sorted.length - 1);
    const [below, above] = [sorted[Math.floor(place)], sorted[Math.ceil(place)]];
    return below + (above - below) * (place % 1);
  };
  return { median: at(0.5), low: at(0.25), high: at(0.75) };
}

export function figuresOf(attempts: (Sample | Error)[]): Figures {
  const samples = attempts.filter((it): it is Sample => !(it instanceof Error));
  const error = attempts.find((it) => it instanceof Error);
  const times = samples.map((sample) => sample.ms);
  if (error instanceof Unsupported) return { outcome: "unsupported", samples: [] };
  if (error) {
    const outcome = attempts.some((it) => it instanceof TimedOut) ? "timed out" : "failed";
    return { outcome, error: error.message.slice(0, 300), samples: times };
  }
  const typical = samples.toSorted((a, b) => a.text.length - b.text.length)[samples.length >> 1];
  const { text, kept } = typical;
  return {
    outcome: "passed",
    samples: times,
    ms: spread(times),
    chars: text.length,
    tokens: tokensIn(text),
    tokensWithoutAddresses: kept && tokensIn(withoutAddresses(text)),
    told: typical.told === undefined ? undefined : samples.every((sample) => sample.told),
    kept,
    trips: typical.trips && spread(samples.map(({ trips = [] }) => trips.length)).median,
  };
}
