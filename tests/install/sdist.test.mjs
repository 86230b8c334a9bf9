// The sdist holds all that its build needs. `make test-installs` builds from it.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { run, scratch } from "../node/stage.mjs";

test("the sdist has the build backend, and the executable's sources as they are locked", async () => {
  const cwd = scratch();
  const name = (await run("scripts/package/sdist.sh", [cwd])).stdout.trim().split("\n").pop();
  await run("tar", ["--extract", "--strip-components=1", "--file", name], { cwd });
  for (const file of ["scripts/package/tabhand_backend.py", ".cargo/config.toml"]) {
    assert.ok(existsSync(join(cwd, file)), file);
  }
  const tree = await run("cargo", ["tree", "--locked", "-p", "tabhand", "--depth=0"], { cwd });
  assert.match(tree.stdout, /^tabhand v/);
});
