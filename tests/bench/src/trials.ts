// What a trial costs: an isolated browser beside Playwright's, and episodes beside BrowserGym's.
//
// usage: node tests/bench/dist/trials.js [isolated] [episodes]

import { mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "playwright-core";
import { launch } from "../../../bindings-node/lib/index.mjs";
import { files, serve } from "../../support/site.mjs";
import { ROOT } from "./places.js";
import { CHROME, NO_TELEMETRY, writeChrome } from "./player.js";
import { Site } from "./site.js";
import { command } from "./surfaces/programs.js";

/** A tool's turn in a round. It gives its figure. */
type Turn = (round: number) => Promise<number>;

const folder = mkdtempSync(join(tmpdir(), "bench-"));
process.once("exit", () => rmSync(folder, { recursive: true, force: true, maxRetries: 10 }));
// BrowserGym starts a second browser from wherever its Playwright would have installed one.
const chrome = join(folder, "chromium-1117/chrome-linux/chrome");
mkdirSync(dirname(chrome), { recursive: true });
writeChrome(chrome);
Object.assign(process.env, NO_TELEMETRY, {
  BENCH_CHROME: CHROME,
  TABHAND_CHROME: chrome,
  TABHAND_HOME: folder,
  PLAYWRIGHT_BROWSERS_PATH: folder,
});

/** Gives the tools their turns in an order that rotates, and prints each one's figures. */
async function compare(title: string, rounds: number, tools: Record<string, Turn>): Promise<void> {
  const rows = Object.entries(tools).map(([name, turn]) => ({ name, turn, all: [] as number[] }));
  for (let round = 0; round < rounds; round++) {
    for (const index of rows.keys()) {
      const { turn, all } = rows[(index + round) % rows.length];
      // The last tool's browser may still be tidying up.
      await sleep(300);
      all.push(await turn(round));
    }
  }
  const at = (all: number[], share: number) =>
    all.sort((a, b) => a - b)[Math.round((all.length - 1) * share)];
  console.log(`\n| ${title} | Median | Quartiles | tabhand's, as a ratio |\n|---|---|---|---|`);
  for (const { name, all } of rows) {
    const [low, median, high] = [0.25, 0.5, 0.75].map((share) => at(all, share).toFixed(1));
    const ratio = (at(rows[0].all, 0.5) / at(all, 0.5)).toFixed(2);
    console.log(`| ${name} | ${median} | ${low} to ${high} | ${ratio} |`);
  }
}

async function timed(
  begin: () => Promise<[text: string, browser: { close(): Promise<unknown> }]>,
): Promise<number> {
  const began = performance.now();
  const [text, browser] = await begin();
  const ms = performance.now() - began;
  await browser.close();
  if (!text.includes("Top row 1")) throw new Error(`the snapshot was ${text}`);
  return ms;
}

async function isolated(): Promise<void> {
  const site = await Site.start();
  const url = site.url("bakeoff", "isolated");
  const [ours, theirs] = [await launch(), await chromium.launch({ executablePath: chrome })];
  await compare("Isolated browser to first snapshot, ms", 41, {
    tabhand: () =>
      timed(async () => {
        const browser = await ours.isolated();
        return [(await browser.open(url)).text, browser];
      }),
    Playwright: () =>
      timed(async () => {
        const context = await theirs.newContext();
        const page = await context.newPage();
        await page.goto(url);
        return [await page.locator("body").ariaSnapshot(), context];
      }),
  });
  await Promise.all([ours.close(), theirs.close()]);
  site.close();
}

async function episodes(): Promise<void> {
  const site = await serve(files(join(ROOT, "target/miniwob/miniwob/html")));
  const turn =
    (venv: string, tool: string): Turn =>
    async (round) => {
      const args = [
        join(ROOT, "tests/bench/episodes.py"),
        tool,
        `${site.url}/miniwob/`,
        `${round}`,
      ];
      return Number(await command(join(ROOT, venv, "bin/python"), args, { cwd: folder }));
    };
  await compare("MiniWoB++ episodes a minute", 3, {
    tabhand: turn(".venv", "tabhand"),
    BrowserGym: turn("target/browsergym", "browsergym"),
    "BrowserGym, no delays": turn("target/browsergym", "browsergym-undelayed"),
  });
  site.close();
}

const chosen = process.argv.slice(2);
for (const part of [isolated, episodes]) {
  if (chosen.length === 0 || chosen.includes(part.name)) await part();
}
