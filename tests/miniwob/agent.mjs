// All that a solver is handed. It reads plain output, and can name an element only by its ref: no
// script, no markup, no selector.

import { parse } from "./lines.mjs";

/** The commands that a solver may run, each with the places of its targets among the arguments. */
const ALLOWED = {
  check: [0],
  click: [0],
  drag: [0, 1],
  fill: [0],
  "get box": [0],
  "get text": [0],
  hover: [0],
  "mouse click": [],
  "mouse drag": [],
  press: [],
  "scroll bottom": [0],
  "scroll top": [0],
  select: [0],
  snapshot: [],
  type: [],
  "wait text": [],
  "wait timeout": [],
};

export async function agentFor(tabhand) {
  /** Runs a command and gives what it printed. A target is a line that has a ref. */
  const run = (command, ...args) => {
    const targets = ALLOWED[command];
    if (!targets) throw new Error(`a solver may not run ${command}`);
    if (command === "snapshot" && args.length > 0) throw new Error("a solver may not select");
    for (const place of targets) {
      const ref = args[place]?.ref;
      if (!/^@e\d+$/.test(ref)) throw new Error(`no ref to ${command}: ${args[place]?.name}`);
      args[place] = ref;
    }
    return tabhand(...command.split(" "), "--", ...args.map(String));
  };
  const look = async () => screen(await run("snapshot"));
  const page = await look();
  return {
    run,
    look,
    /** The page as the episode began. Its first line is the instruction. */
    page,
    task: page.lines[0].name,
    /** Runs an action and gives the lines that it reports as new or changed. */
    act: async (...command) => screen((await run(...command)).replace(/^- .*$/gm, "")),
    submit: () => run("click", page.one("button", /^submit$/i)),
  };
}

/** Lines, and ways to pick them by role and by name or hint. A null role is any that has a ref. */
function screen(text) {
  const lines = parse(text);
  const all = (role, label) =>
    lines.filter((line) => (role ? line.role === role : line.ref) && isLabelled(line, label));
  const one = (role, label) => {
    const [line] = all(role, label);
    if (!line) throw new Error(`no ${role ?? "ref"} ${label ?? ""} in:\n${text}`);
    return line;
  };
  /** The lines that follow one. */
  const after = (line) => lines.slice(lines.indexOf(line) + 1);
  return { lines, all, one, after };
}

function isLabelled({ name, hint }, label) {
  if (label === undefined) return true;
  return label instanceof RegExp ? label.test(name || hint) : (name || hint) === label;
}
