// Running a set of tasks with an agent that is a function.

import { Browser } from "./browser.js";
import { describe, usage } from "./error.js";
import * as internal from "./generated/internal.js";
import type * as T from "./generated/types.js";
import { type CallOptions, ignore, named } from "./params.js";

/**
 * Works on a task, and gives its answer. Anything but text is stored as JSON. `signal` fires when
 * the trial is over, which is how an agent learns that its time or its steps have run out.
 */
export type Agent = (
  browser: Browser,
  task: T.AgentTask,
  context: { signal: AbortSignal },
) => unknown;

/** A suite. The session's options and those of `grade` go here too. */
export interface RunSuiteOptions extends T.SuiteOptions, CallOptions {
  /** A task file's path, or the tasks. */
  tasks: string | readonly object[];
  /** Called once for each trial, with a fresh browser that is on the task's page. */
  agent: Agent;
  /** Runs before each trial. If it throws twice, that trial is ungraded. */
  setup?: ((task: T.AgentTask) => unknown) | undefined;
  /** `rules` (the default), `PROVIDER/MODEL`, or a function that gives a model's reply. */
  judge?: T.SuiteHooks["judge"];
  /** Hears of each trial as it ends. */
  onTrial?: ((verdict: T.TrialVerdict) => unknown) | undefined;
}

/** Runs each task in a fresh browser and grades it. With the same `out`, it resumes. */
export async function runSuite(options: RunSuiteOptions): Promise<T.SuiteResult> {
  const given = named("runSuite", [], 0, [options]) as unknown as RunSuiteOptions;
  const { tasks, agent, setup, judge, onTrial, signal, ...rest } = given;
  if (typeof agent !== "function") throw usage("runSuite: agent must be a function");
  const hooks: T.SuiteHooks = {
    agent: passOn(agent, setup),
    ...(judge && { judge }),
    ...(onTrial && { onTrial: async (verdict) => ignore(await onTrial(verdict)) }),
  };
  return internal.runSuite(tasks, rest, hooks, { signal });
}

function passOn(agent: Agent, setup: RunSuiteOptions["setup"]): T.HostAgent {
  const working = new Map<number, AbortController>();
  return {
    ...(setup && { setup: async (task) => ignore(await setup(task)) }),
    async work({ browser, task }) {
      const controller = new AbortController();
      working.set(browser, controller);
      try {
        const answer = await agent(new Browser(browser), task, { signal: controller.signal });
        if (answer == null) return {};
        return { answer: typeof answer === "string" ? answer : JSON.stringify(answer) };
      } catch (error) {
        return { ending: "crashed", cause: `It threw: ${describe(error)}` };
      }
    },
    stop(browser) {
      working.get(browser)?.abort(new Error("the trial has ended"));
      return ignore(working.delete(browser));
    },
  };
}
