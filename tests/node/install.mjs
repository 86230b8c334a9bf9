// Installing a package in an empty folder, and checking that what the docs promise works there.

import assert from "node:assert/strict";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT, run, scratch, serveFolder } from "./stage.mjs";

const site = await serveFolder(join(ROOT, "tests/vectors"));
const DOCUMENTS = ["README.md", "docs/libraries.md"].filter((it) => existsSync(join(ROOT, it)));
const SLOW = { timeout: 3_600_000, maxBuffer: 1 << 26 };

/** The first example in each of `languages` that launches a browser, from each document. */
function snippets(languages) {
  const fence = new RegExp(`^\`\`\`(?:${languages})\n(.*?)^\`\`\``, "gms");
  const found = DOCUMENTS.flatMap((name) => {
    const blocks = [...readFileSync(join(ROOT, name), "utf8").matchAll(fence)];
    return blocks.find(([, code]) => code.includes("launch("))?.[1] ?? [];
  });
  assert.ok(found.length > 0);
  return found.map((code) => code.replace(/(http:\/\/)?localhost:8000[\w/]*/, `${site}/shop.html`));
}

/** Checks the `tabhand` command, and gives whether it is a script. */
async function checkCommand(command, cwd) {
  const tabhand = (...args) => run(command, args, { cwd });
  try {
    assert.match((await tabhand("open", `${site}/shop.html`)).stdout, /textbox "Coupon" @e1/);
    await assert.rejects(tabhand("clik"), { code: 2 });
  } finally {
    await tabhand("stop");
  }
  return readFileSync(command).subarray(0, 2).toString() === "#!";
}

export async function npmInstall(...args) {
  const cwd = scratch();
  writeFileSync(join(cwd, "package.json"), "{}");
  await run("npm", ["install", "--no-audit", "--no-fund", ...args], { cwd, ...SLOW });
  for (const code of snippets("js|ts")) {
    writeFileSync(join(cwd, "snippet.mjs"), code);
    assert.match((await run("node", ["snippet.mjs"], { cwd })).stdout, /Coupon/);
  }
  return { cwd, isScript: await checkCommand(join(cwd, "node_modules/.bin/tabhand"), cwd) };
}

export async function pipInstall(...args) {
  const cwd = scratch();
  await run("python3", ["-m", "venv", "env"], { cwd });
  await run(join(cwd, "env/bin/pip"), ["install", ...args], { cwd, ...SLOW });
  for (const code of snippets("python")) {
    const { stdout } = await run(join(cwd, "env/bin/python"), ["-c", code], { cwd });
    assert.match(stdout, /Coupon/);
  }
  return { cwd, isScript: await checkCommand(join(cwd, "env/bin/tabhand"), cwd) };
}
