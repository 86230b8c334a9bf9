// In a generated module, a wrong command or flag fails type checking, and nothing else does.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { MADE_UP, REAL, scratch } from "./clis.mjs";
import { writePackage } from "./oclif.mjs";
import { ROOT, tabhand } from "./tabhand.mjs";

const odd = writePackage(
  {
    "a-b": { args: { "it's": { options: [`\`\${x}\``, "'''\\", '"""é\n', "7"], required: true } } },
    "a:b": { flags: { class: { type: "option", options: [] } } },
    "9 lives": { strict: false },
  },
  {},
  scratch,
);
const CLIS = [...REAL, MADE_UP[0], MADE_UP[3], ["odd", odd]].map(([, folder]) => folder);

// JSON without `true` is both TypeScript and Python.
const RIGHT = [
  { command: "tab:new", args: { url: "u" }, mode: "local", session: "s" },
  { command: "tab list" },
  { command: "key", args: { key: "a" }, flags: { "chrome-arg": ["a", "b"] } },
  { command: "open", args: { url: "u" }, flags: { timeout: 5, wait: "load" } },
];
const WRONG = [
  { command: "newpage" },
  { command: "open" },
  { command: "open", args: { url: "u", uri: "u" } },
  { command: "open", args: { url: "u" }, flags: { wait: "idle" } },
  { command: "open", args: { url: "u" }, flags: { headed: "yes" } },
  { command: "stop", flags: { cdp: "9222" } },
  { command: "stop", args: { url: "u" } },
  { command: "stop", mode: "cloud" },
];

/** Writes the modules and a file that uses browse's, and gives the lines with wrong calls. */
function project(lang, head) {
  const folder = join(scratch, lang);
  mkdirSync(folder);
  const files = CLIS.map((cli, index) => {
    const file = `cli${index}.${lang}`;
    assert.equal(tabhand(["contract", "generate", cli, "--out", file], { cwd: folder }).status, 0);
    return file;
  });
  const calls = [...RIGHT, ...WRONG].map((call) => `browse.argv(${JSON.stringify(call)})`);
  writeFileSync(join(folder, `use.${lang}`), [...head, ...calls].join("\n"));
  const wrong = WRONG.map((_, index) => `use.${lang}:${head.length + RIGHT.length + index + 1}`);
  return { folder, files: [...files, `use.${lang}`], wrong };
}

function places(report, pattern) {
  return [...new Set([...report.matchAll(pattern)].map(([, file, line]) => `${file}:${line}`))];
}

test("TypeScript", () => {
  const { folder, files, wrong } = project("ts", [
    'import { Contract } from "tabhand";',
    'import { type Call, contract } from "./cli0.js";',
    "const browse = new Contract<Call>(contract);",
    'Contract.fromManifest({}).argv({ command: "any", flags: { a: true } });',
  ]);
  mkdirSync(join(folder, "node_modules"));
  symlinkSync(ROOT, join(folder, "node_modules/tabhand"));
  const flags = ["--strict", "--noEmit", "--noUnusedLocals", "--module", "nodenext"];
  const tsc = join(ROOT, "node_modules/.bin/tsc");
  const { stdout } = spawnSync(tsc, [...flags, ...files], { cwd: folder, encoding: "utf8" });
  assert.deepEqual(places(stdout, /^(\S+)\((\d+),\d+\): error/gm), wrong, stdout);
});

test("Python", () => {
  const { folder, files, wrong } = project("py", [
    "from tabhand import Contract",
    "from cli0 import CONTRACT, Call",
    "browse = Contract[Call](CONTRACT)",
    'Contract.from_manifest({}).argv({"command": "any", "flags": {"a": True}})',
  ]);
  const env = { ...process.env, MYPYPATH: join(ROOT, "bindings-python/python") };
  const options = { cwd: folder, encoding: "utf8", env };
  const flags = ["--strict", "--python-version", "3.10"];
  const { stdout } = spawnSync(join(ROOT, ".venv/bin/mypy"), [...flags, ...files], options);
  assert.deepEqual(places(stdout, /^(\S+):(\d+): error/gm), wrong, stdout);

  const script = "import json, sys; print(json.dumps(__import__(sys.argv[1]).CONTRACT))";
  for (const [index, cli] of CLIS.entries()) {
    const carried = execFileSync(
      join(ROOT, ".venv/bin/python"),
      ["-c", script, `cli${index}`],
      options,
    );
    assert.deepEqual(
      JSON.parse(carried),
      JSON.parse(tabhand(["contract", "generate", cli]).stdout),
    );
  }
});
