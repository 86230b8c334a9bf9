// One episode: a solver against a seeded page.

import { agentFor } from "./agent.mjs";

/** A solver that loops is stopped here. */
const MOST_COMMANDS = 100;

/** Gives the page's own reward, and each command with what it printed. */
export async function play(stage, page, seed, solver) {
  await stage.start(page, seed);
  const log = [];
  const logged = async (...args) => {
    if (log.length >= MOST_COMMANDS) throw new Error(`gave up after ${MOST_COMMANDS} commands`);
    log.push(`$ tabhand ${args.join(" ")}`);
    const text = await stage.tabhand(...args);
    log.push(`${log.pop()}\n${text}`);
    return text;
  };
  let failure = "";
  try {
    await solver(await agentFor(logged));
  } catch (error) {
    failure = `\n${error.message}`;
  }
  return { reward: await stage.reward(), commands: log.length, log: log.join("\n") + failure };
}
