// Every solver on five seeds, then the refs and the text of every page. Exits 1 on a miss.
// The first seed is drawn at random, so that no solver can have been fitted to the episodes.
//
// usage: node tests/miniwob/all.mjs [--first-seed N] [--seeds N] [--only solvers|refs|sight] [PAGE]...

import { randomInt } from "node:crypto";
import { parseArgs } from "node:util";
import { chromium } from "playwright-core";
import { checkSight } from "../sight/oracle.mjs";
import { openOracle } from "./coverage.mjs";
import { play } from "./episode.mjs";
import { SOLVERS } from "./solvers/index.mjs";
import { openStage, PAGES } from "./stage.mjs";

const TARGET = 0.95;
const { values, positionals } = parseArgs({
  options: {
    "first-seed": { type: "string", default: String(randomInt(1000, 1_000_000)) },
    seeds: { type: "string", default: "5" },
    only: { type: "string" },
  },
  allowPositionals: true,
});
const [firstSeed, seeds] = [values["first-seed"], values.seeds].map(Number);
if (![firstSeed, seeds].every((number) => Number.isInteger(number) && number > 0)) {
  throw new Error("--first-seed and --seeds take a whole number from 1");
}
const chosen = (page) => positionals.length === 0 || positionals.includes(page);

async function solvers(stage) {
  const pages = Object.keys(SOLVERS).filter(chosen);
  let won = 0;
  for (const page of pages) {
    const rewards = [];
    for (let seed = firstSeed; seed < firstSeed + seeds; seed++) {
      const { reward, log } = await play(stage, page, seed, SOLVERS[page]);
      if (reward > 0) won++;
      else console.error(`${page}, seed ${seed}:\n${log}\n`);
      rewards.push(reward.toFixed(2).padStart(5));
    }
    console.log(page.padEnd(26), rewards.join(" "));
  }
  const played = pages.length * seeds;
  console.log(`${won} of ${played} episodes of ${pages.length} task types earned a reward`);
  return won >= TARGET * played;
}

async function refs(stage) {
  const oracle = await openOracle(stage);
  const pages = PAGES.filter(chosen);
  const totals = { own: 0, inherited: 0, missed: 0 };
  for (const page of pages) {
    await stage.start(page, firstSeed);
    const { own, inherited, missed } = await oracle.count();
    for (const html of missed) console.error(`${page}: no ref for ${html}`);
    totals.own += own;
    totals.inherited += inherited;
    totals.missed += missed.length;
  }
  await oracle.close();
  console.log(
    `On ${pages.length} pages, ${totals.own} elements that take a click have a ref, ` +
      `${totals.inherited} an ancestor with one, and ${totals.missed} neither`,
  );
  return totals.missed === 0;
}

async function sight(stage) {
  const browser = await chromium.connectOverCDP(stage.endpoint);
  const [tab] = browser.contexts()[0].pages();
  const nodes = async () => JSON.parse(await stage.tabhand("--json", "snapshot", "--full")).nodes;
  const pages = PAGES.filter(chosen);
  let found = 0;
  for (const page of pages) {
    await stage.start(page, firstSeed);
    const faults = await checkSight(tab, nodes);
    for (const fault of faults) console.error(`${page}: ${fault}`);
    found += faults.length;
  }
  await browser.close();
  console.log(`On ${pages.length} pages, ${found} texts are lost, invented or out of order`);
  return found === 0;
}

console.log(`Seeds ${firstSeed} to ${firstSeed + seeds - 1}`);
const stage = await openStage();
try {
  for (const part of [solvers, refs, sight].filter(({ name }) => (values.only ?? name) === name)) {
    if (!(await part(stage))) process.exitCode = 1;
  }
} finally {
  await stage.close();
}
