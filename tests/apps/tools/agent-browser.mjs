// agent-browser at its defaults: an action, then `snapshot`.

import { BINARY } from "../../bench/dist/surfaces/agent-browser.js";
import { command } from "../../bench/dist/surfaces/programs.js";

const COMMANDS = {
  open: (_, url) => [["open", url]],
  press: (_, key) => [["press", key]],
  click: (target) => [["click", target]],
  doubleClick: (target) => [["dblclick", target]],
  hover: (target) => [["hover", target]],
  fill: (target, text) => [["fill", target, text]],
  submit: (target, text) => [...COMMANDS.fill(target, text), ["press", "Enter"]],
  type: (target, text) => [["focus", target], ...COMMANDS.keys(target, text)],
  // Its `type` gives no key events. A batch presses all the keys from one process.
  keys: (_, text) => [["batch", "--bail", ...[...text].map((key) => `press "${key}"`)]],
  select: (target, option) => [["select", target, option]],
  scroll: (target, pixels) => [["scroll", "down", String(pixels), "--selector", target]],
};

export async function start({ port, place }) {
  const run = (...words) => command(BINARY, ["--cdp", port, ...words], place);
  const snapshot = () => run("snapshot");
  await run("get", "url");
  return {
    async act(verb, target, value) {
      const told = [];
      const selector = target?.replace(/^e\d+$/, "@$&");
      for (const words of COMMANDS[verb](selector, value)) told.push(await run(...words));
      return [...told, await snapshot()].join("\n");
    },
    interpret: (shown) => ({ shown, flagged: false, unchanged: false }),
    snapshot,
    ref: /(?<=ref=)e\d+/,
    close: () => run("close"),
  };
}
