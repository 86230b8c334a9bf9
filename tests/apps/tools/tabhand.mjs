// tabhand's command line. An action's own text is all that is scored.

import { command } from "../../bench/dist/surfaces/programs.js";

export const WORDS = {
  open: (_, url) => ["open", url],
  press: (_, key) => ["press", key],
  click: (target) => ["click", target],
  doubleClick: (target) => ["click", target, "--click-count", "2"],
  hover: (target) => ["hover", target],
  fill: (target, text) => ["fill", target, text],
  submit: (target, text) => ["fill", target, text, "--press-enter"],
  type: (target, text) => ["type", text, "--selector", target],
  keys: (_, text) => ["type", text],
  select: (target, option) => ["select", target, option],
  scroll: (target, pixels) => ["scroll", "down", target, "--by", String(pixels)],
};

export async function start({ executable, port, place }) {
  const run = (...words) => command(executable, words, place);
  await run("--cdp", port, "tab", "list");
  return {
    run,
    act: (verb, target, value) => run(...WORDS[verb](target, value)),
    interpret,
    snapshot: () => run("snapshot", "--full"),
    ref: /@e\d+/,
    settle: () => run("wait", "settled"),
    close: () => run("stop"),
  };
}

/** What was removed, or is only waited for, is no sign of what the page holds. */
export function interpret(text) {
  const shown = text
    .split("\n")
    .filter((line) => !/^(\s*- |still working)/.test(line))
    .map((line) => line.replace(/ \(was ".*"\)/, ""))
    .join("\n");
  return { shown, flagged: /^still working/m.test(text), unchanged: /^no change/m.test(text) };
}
