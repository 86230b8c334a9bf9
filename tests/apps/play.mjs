// Plays one job with one tool, on a fresh application in a fresh browser.

import { mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { NO_TELEMETRY } from "../bench/dist/player.js";
import { lacks, score } from "./score.mjs";
import { describe } from "./steps.mjs";
import { findRef } from "./targets.mjs";
import { TOOLS } from "./tools/index.mjs";
import { startWitness } from "./witness.mjs";

/** How long a page gets to catch up after a result that wasn't whole, before the next action. */
const CATCH_UP_MS = 20_000;
/** So that an interrupted run leaves no daemon for long. */
const END_WHEN_IDLE = { TABHAND_IDLE_TIMEOUT: "300", AGENT_BROWSER_IDLE_TIMEOUT_MS: "300000" };

/**
 * Gives a record for every step of the job, reached or not. `afterAction(record, stage)` runs once
 * a step is scored, with the `tool`, the `witness` and the `server` still up.
 */
export async function playJob(application, job, options) {
  const { tool, afterAction } = options;
  const steps = job.steps.map((step) => withDeclarations(step, job, application));
  const records = [];
  const record = (step, outcome) => {
    const place = { tool, application: application.name, job: job.name, step: records.length + 1 };
    records.push({ ...place, action: describe(step), fault: step.fault, ...outcome });
    return records.at(-1);
  };
  let stoppedBy = "an earlier action failed";
  try {
    await withStage(application, options, async (stage) => {
      for (const step of steps) {
        const outcome = await playStep(step, stage, options).catch(failure);
        const played = record(step, outcome);
        await afterAction?.(played, stage);
        // No job depends on a step with a known fault.
        if (outcome.verdict === "error" && !step.fault) return;
      }
    });
  } catch (error) {
    stoppedBy = error.message;
  }
  for (const step of steps.slice(records.length)) {
    record(step, { verdict: "error", notReached: true, faults: [`not reached: ${stoppedBy}`] });
  }
  return records;
}

function withDeclarations(step, ...owners) {
  const all = (key) => [step, ...owners].flatMap((owner) => owner[key] ?? []);
  return { ...step, changes: all("changes"), expires: all("expires") };
}

function failure(error) {
  return { verdict: "error", faults: [error.message.trim()], snapshot: error.snapshot };
}

/** Starts the application, the browser and the tool, and ends them all after `use`. */
export async function withStage(application, { tool, executable }, use) {
  const folder = mkdtempSync(join(tmpdir(), "apps-"));
  // Built from nothing, so that no program finds a model's key or the user's own settings.
  const placeOf = (name) => {
    const cwd = join(folder, name);
    mkdirSync(cwd);
    const env = { PATH: process.env.PATH, HOME: cwd, AGENT_BROWSER_SOCKET_DIR: cwd };
    return { cwd, env: { ...env, ...NO_TELEMETRY, ...END_WHEN_IDLE } };
  };
  const stage = {};
  try {
    stage.server = await application.start(placeOf("server"));
    stage.witness = await startWitness(join(folder, "profile"));
    stage.tool = await TOOLS[tool]({
      executable,
      port: stage.witness.port,
      place: placeOf("tool"),
    });
    return await use(stage);
  } finally {
    for (const [name, part] of Object.entries(stage).reverse()) {
      await Promise.resolve(part.close()).catch((error) => {
        console.error(`The ${name} did not close: ${error.message}`);
      });
    }
    rmSync(folder, { recursive: true, force: true, maxRetries: 10 });
  }
}

async function playStep(step, { server, witness, tool }, { secondReadMs }) {
  // The tool looks at the page first, as an agent would. Only the action's result is scored.
  const snapshot = step.verb === "open" ? "" : await tool.snapshot();
  const target = step.target && locate(step.target, snapshot, tool.ref);
  const value = step.verb === "open" ? server.url + step.value : step.value;
  const began = Date.now();
  const text = await tool.act(step.verb, target, value);
  const at = Date.now();
  // A ref's digits must not pass for an expected number.
  const result = { ...tool.interpret(text.replace(new RegExp(tool.ref, "g"), "")), at };
  const first = await witness.read();
  const pause = sleep(secondReadMs);
  const settled = result.flagged ? await tool.settle().catch((error) => error.message) : undefined;
  await pause;
  const second = await witness.read();
  const sightings = witness.takeSightings().filter(({ at }) => at >= began);
  const state = step.state && (await server.ask(step.state[0], witness.page));
  const scored = score(step, { result, first, second, sightings, state });
  const onPage = scored.verdict === "whole" || (await catchUp(step, witness, [first, second]));
  // If a later snapshot lacks a value too, waiting longer would not have helped the tool.
  const lackedLater = scored.verdict === "whole" ? [] : lacks(await tool.snapshot(), step);
  return { ...scored, lackedLater, target, ms: result.at - began, text, settled, onPage, second };
}

function locate(target, snapshot, refPattern) {
  const ref = target.role || target.name ? findRef(snapshot, target, refPattern) : undefined;
  if (ref ?? target.css) return ref ?? target.css;
  throw Object.assign(new Error("the tool's snapshot has no ref for the target"), { snapshot });
}

/**
 * Keeps one late result from spoiling the next action's. It says whether the page ever showed what
 * the step expects: if not, the action had no effect, or the job is wrong.
 */
async function catchUp(step, witness, reads) {
  const shows = (lines) => lacks(lines.join("\n"), step).length === 0;
  const showsNow = async () => {
    const lines = await witness.read();
    return shows(lines) || shows([...lines, await witness.text()]);
  };
  if (reads.some(shows) || (await showsNow())) return true;
  for (const end = Date.now() + (step.fault ? 0 : CATCH_UP_MS); Date.now() < end; ) {
    await sleep(500);
    if (await showsNow()) return true;
  }
  return false;
}
