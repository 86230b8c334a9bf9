// Installing straight from the repository's latest commit. `make test-git-installs` runs this.

import assert from "node:assert/strict";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { npmInstall, pipInstall } from "./install.mjs";
import { ROOT, run, scratch } from "./stage.mjs";

// A clone, because the checkout may be a worktree, or on no branch.
const repository = scratch();
await run("git", ["clone", "--quiet", ROOT, repository]);
const address = `git+${pathToFileURL(repository)}`;

test("npm install git+file:", async () => {
  assert.equal((await npmInstall(address)).isScript, false);
});

test("pip install git+file:", async () => {
  assert.equal((await pipInstall(address)).isScript, false);
});
