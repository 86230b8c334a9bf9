// The packed tarball, the wheel and a release's npm packages, each installed in an empty folder.

import assert from "node:assert/strict";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { npmInstall, pipInstall } from "./install.mjs";
import { PYTHON, ROOT, run, scratch } from "./stage.mjs";

const DIST = join(ROOT, process.env.TABHAND_DIST || "target/debug-dist");
const OFFLINE = ["--offline", "--ignore-scripts"];

const files = (folder, ending) =>
  readdirSync(folder)
    .filter((name) => name.endsWith(ending))
    .map((name) => join(folder, name));

test("the tarball works with no install script, and is typed", async () => {
  const { cwd, isScript } = await npmInstall(...OFFLINE, ...files(DIST, ".tgz"));
  assert.equal(isScript, false);

  const use = (from) => `import { launch, TabhandError, type Snapshot } from "${from}";
    export async function use(error: TabhandError): Promise<[Snapshot, Uint8Array]> {
      await using browser = await launch({ headed: false });
      await browser.fill("@e1", error.hint, { pressEnter: true, signal: AbortSignal.abort() });
      // @ts-expect-error
      await browser.fill("@e1", "", { presEnter: true });
      // @ts-expect-error
      error.code === "no_such_code";
      return [await browser.snapshot({ interactive: true }), await browser.screenshot()];
    }`;
  const sources = { "a.mts": "tabhand", "b.cts": "tabhand", "c.mts": "tabhand/wasm" };
  for (const [name, from] of Object.entries(sources)) writeFileSync(join(cwd, name), use(from));
  const flags = ["--noEmit", "--strict", "--module", "nodenext", "--target", "es2022"];
  await run(join(ROOT, "node_modules/.bin/tsc"), [...flags, ...Object.keys(sources)], { cwd });
});

test("the wheel works, and is typed", async () => {
  const [wheel] = files(DIST, ".whl");
  assert.match(wheel, /cp310-abi3/);
  const { cwd, isScript } = await pipInstall("--no-index", wheel);
  assert.equal(isScript, false);

  // Strict mypy fails on an ignore that has nothing to hide.
  const use = `import tabhand
async def use(error: tabhand.StaleRefError) -> bytes:
    with tabhand.launch(headed=False) as blocking:
        blocking.fill("@e1", error.hint, press_enter=True)["txet"]  # type: ignore[typeddict-item]
    async with tabhand.aio.launch(heded=True) as browser:  # type: ignore[call-arg]
        return await browser.screenshot()`;
  const flags = ["--strict", "--python-executable", "env/bin/python"];
  await run(PYTHON, ["-m", "mypy", ...flags, "-c", use], { cwd });
});

test("a release's command is a shim until its install script has run", async () => {
  const folder = scratch();
  const env = { ...process.env, TABHAND_PROFILE: "dev", TABHAND_LIB: scratch() };
  Object.assign(env, { GITHUB_SERVER_URL: "https://github.com", GITHUB_REPOSITORY: "ada/tabhand" });
  for (const kind of ["native", "main"]) {
    await run("node", ["scripts/package/release.mjs", kind, folder, "--compiled"], { env });
  }
  const { cwd, isScript } = await npmInstall(...OFFLINE, ...files(folder, ".tgz"));
  assert.equal(isScript, true);
  for (const name of ["tabhand", `tabhand-${process.platform}-${process.arch}`]) {
    const { repository } = JSON.parse(
      readFileSync(join(cwd, "node_modules", name, "package.json")),
    );
    assert.equal(repository.url, "git+https://github.com/ada/tabhand.git");
  }

  await run("npm", ["run", "postinstall"], { cwd: join(cwd, "node_modules/tabhand") });
  const command = join(cwd, "node_modules/.bin/tabhand");
  assert.notEqual(readFileSync(command).subarray(0, 2).toString(), "#!");
  assert.match((await run(command, ["--version"])).stdout, /\d+\.\d+/);
});
