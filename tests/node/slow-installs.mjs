// Every way to install, outside the checkout, each followed by the example suite. Three of them build
// from nothing. `make test-installs` runs all, and `make test-git-installs` the two from git.

import assert from "node:assert/strict";
import { cpSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { npmInstall, pipInstall } from "./install.mjs";
import { ROOT, run, scratch } from "./stage.mjs";

// A clone, because the checkout may be a worktree, or on no branch.
const repository = scratch();
await run("git", ["clone", "--quiet", ROOT, repository]);
const address = () => `git+${pathToFileURL(repository)}`;
const packed = (ending) => () =>
  join(
    ROOT,
    "dist",
    readdirSync(join(ROOT, "dist")).find((name) => name.endsWith(ending)),
  );

for (const [name, install, source, command] of [
  ["the tarball", npmInstall, packed(".tgz"), "node_modules/.bin/tabhand"],
  ["the wheel", pipInstall, packed(".whl"), "env/bin/tabhand"],
  ["the sdist", pipInstall, packed(".tar.gz"), "env/bin/tabhand"],
  ["npm from git", npmInstall, address, "node_modules/.bin/tabhand"],
  ["pip from git", pipInstall, address, "env/bin/tabhand"],
]) {
  test(`${name} runs the example suite`, async () => {
    const { cwd, isScript } = await install(source());
    assert.equal(isScript, false);
    cpSync(join(ROOT, "examples/suite"), join(cwd, "suite"), { recursive: true });
    await run("suite/demo.sh", [join(cwd, command), "out"], { cwd, timeout: 600_000 });
    const { passed, failed } = JSON.parse(readFileSync(join(cwd, "out/results/summary.json")));
    assert.deepEqual([passed, failed], [15, 5]);
  });
}
