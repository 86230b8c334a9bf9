// `make reruns`: records each job once, reruns it on fresh instances, and runs its export under
// Playwright's test runner.

import { cpSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";
import { NO_TELEMETRY } from "../bench/dist/player.js";
import { ROOT, scratch } from "../node/stage.mjs";
import { LOOPBACK_ONLY, startStage } from "../reruns/stage.mjs";
import { APPLICATIONS } from "./applications.mjs";
import { findRef } from "./targets.mjs";
import { WORDS } from "./tools/tabhand.mjs";

/** What a quick model takes between two actions. */
const THINKING_MS = 1000;

const { values } = parseArgs({
  options: {
    app: { type: "string", default: Object.keys(APPLICATIONS).join() },
    job: { type: "string" },
    tabhand: { type: "string", default: join(ROOT, "target/release/tabhand") },
    times: { type: "string", default: "10" },
    to: { type: "string", default: "playwright" },
    "side-by-side": { type: "string", default: "2" },
    out: { type: "string", default: join(ROOT, "target/reruns") },
    // Takes the recordings that are in `out`.
    "as-recorded": { type: "boolean" },
  },
});

/** Gives `use` a fresh application and a fresh session, and then what the application holds. */
async function onFresh(application, job, use) {
  const cwd = scratch();
  const env = { PATH: process.env.PATH, HOME: cwd, ...NO_TELEMETRY };
  const [server, stage] = [
    await application.start({ cwd, env }),
    startStage(resolve(values.tabhand)),
  ];
  try {
    const outcome = await use(stage, server.url);
    // A page's own state is gone with an exported test's browser, so only servers are asked.
    const isServers = (it) =>
      typeof it === "object" || ["django", "streamlit"].includes(application.name);
    const questions = job.steps.map((step) => step.state?.[0]).filter((it) => it && isServers(it));
    return { ...outcome, state: await Promise.all(questions.map((it) => server.ask(it))) };
  } finally {
    await Promise.all([stage.close(), server.close()]);
  }
}

async function record({ tabhand, cwd }, url, job, folder) {
  await tabhand("record", "start", "run", `--chrome-arg=${LOOPBACK_ONLY}`);
  for (const { verb, target, value } of job.steps) {
    const page = target?.role || target?.name ? await tabhand("snapshot", "--full") : "";
    const selector = (page && findRef(page, target, /@e\d+/)) || target?.css;
    const text = await tabhand(...WORDS[verb](selector, verb === "open" ? url + value : value));
    if (/^still working/m.test(text)) await tabhand("wait", "settled");
    await sleep(THINKING_MS);
  }
  await tabhand("record", "stop");
  cpSync(join(cwd, "run"), folder, { recursive: true });
  return { url };
}

async function play(application, job) {
  const name = `${application.name}-${job.name}`;
  const folder = resolve(values.out, name);
  const file = join(folder, "recorded.json");
  if (!values["as-recorded"]) {
    const made = await onFresh(application, job, (stage, url) => record(stage, url, job, folder));
    writeFileSync(file, JSON.stringify(made));
  }
  const recorded = JSON.parse(readFileSync(file));
  const passwords = job.steps.filter((step) => /^Password/.test(step.target?.name));
  const origin = (url) => `--origin=${recorded.url}=${url}`;
  const judge = (what, { code, text, state }) => {
    const isSame = JSON.stringify(state) === JSON.stringify(recorded.state);
    const why = code === 0 ? `it left ${state}, not ${recorded.state}` : text;
    if (code !== 0 || !isSame) console.error(`${name}, ${what}:\n${why}`);
    return code === 0 && isSame;
  };

  const reruns = [];
  while (reruns.length < Number(values.times)) {
    const set = passwords.map(({ target, value }) => `--set=${target.name}=${value}`);
    const rerun = ({ attempt }, url) =>
      attempt("rerun", folder, origin(url), ...set, `--chrome-arg=${LOOPBACK_ONLY}`);
    reruns.push(judge(`rerun ${reruns.length + 1}`, await onFresh(application, job, rerun)));
  }
  const variables = (source) => {
    const names = [...new Set(source.match(/\bPASSWORD\w*/g))].sort();
    return Object.fromEntries(names.map((name, at) => [name, passwords[at].value]));
  };
  const exports = {};
  for (const format of values.to.split(",").filter(Boolean)) {
    const run = (stage, url) =>
      stage.runExport(folder, format, { flags: [origin(url)], variables });
    const outcome = await onFresh(application, job, run);
    writeFileSync(join(folder, `export.${format}`), outcome.source);
    exports[format] = judge(format, outcome);
  }
  const told = Object.entries(exports).map(
    ([format, passed]) => `; ${format} ${passed ? "passed" : "failed"}`,
  );
  console.log(
    `${name}: ${reruns.filter(Boolean).length} of ${reruns.length} reruns${told.join("")}`,
  );
  return { reruns, exports };
}

mkdirSync(values.out, { recursive: true });
const queue = values.app
  .split(",")
  .flatMap((name) =>
    APPLICATIONS[name].jobs.map((job, turn) => ({ application: APPLICATIONS[name], job, turn })),
  )
  .filter(({ job }) => !values.job || values.job.split(",").includes(job.name))
  .sort((a, b) => a.turn - b.turn);
const results = [];
async function work() {
  for (let next = queue.shift(); next; next = queue.shift()) {
    const failed = (error) => {
      console.error(`${next.application.name}-${next.job.name}: ${error.message}`);
      return { reruns: [false], exports: {} };
    };
    results.push(await play(next.application, next.job).catch(failed));
  }
}
await Promise.all(Array.from({ length: Number(values["side-by-side"]) }, work));

const share = (has) => `${results.filter(has).length} of ${results.length} jobs`;
console.log(`${share((it) => it.reruns.every(Boolean))} reran ${values.times} times in a row`);
for (const format of values.to.split(",").filter(Boolean)) {
  console.log(`${share((it) => it.exports[format])} passed as exported to ${format}`);
}
