// Runs the `tabhand` binary against a stand-in, and watches all that it prints and stores.

import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { KEY, startStandIn } from "./stand-in.mjs";

const root = resolve(import.meta.dirname, "../..");
const binary = resolve(root, process.env.CARGO_TARGET_DIR ?? "target", "debug/tabhand");

export async function setUp(t, account) {
  const [service, home] = [await startStandIn(account), mkdtempSync(join(tmpdir(), "tabhand-"))];
  const env = {
    ...process.env,
    TABHAND_HOME: home,
    TABHAND_SESSION: "default",
    BROWSERBASE_API_KEY: KEY,
    BROWSERBASE_BASE_URL: service.url,
    BROWSERBASE_PROJECT_ID: "",
  };

  /** What a command prints as JSON. No secret may be in that, nor in any file afterwards. */
  const tabhand = async (...args) => {
    const [stdout, stderr] = await new Promise((done) =>
      execFile(binary, ["--json", ...args], { env }, (_, ...printed) => done(printed)),
    );
    assert.doesNotMatch([stdout, stderr, ...stored(home)].join("\n"), /SECRET|signingKey|ws:\/\//);
    return JSON.parse(stdout);
  };

  t.after(async () => {
    service.mend();
    await tabhand("stop", "--force");
    await service.close();
    rmSync(home, { recursive: true, force: true });
  });
  return { service, tabhand, env, stored: () => stored(home).join("\n") };
}

function stored(home) {
  const entries = readdirSync(home, { recursive: true, withFileTypes: true });
  const files = entries.filter((it) => it.isFile() && !it.parentPath.startsWith(join(home, "tmp")));
  return files.map((it) => {
    try {
      return readFileSync(join(it.parentPath, it.name), "utf8");
    } catch (error) {
      // The daemon has just replaced or removed it.
      assert.equal(error.code, "ENOENT");
      return "";
    }
  });
}

export async function eventually(holds) {
  const deadline = Date.now() + 60_000;
  while (!(await holds())) {
    assert.ok(Date.now() < deadline, `gave up waiting for ${holds}`);
    await sleep(25);
  }
}
