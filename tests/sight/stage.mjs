// A Chromium that the `tabhand` executable and the oracle are both attached to.

import { execFile } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { promisify } from "node:util";
import { chromium } from "playwright-core";
import { checkSight } from "./oracle.mjs";

const target = resolve(import.meta.dirname, "../..", process.env.CARGO_TARGET_DIR ?? "target");
/** `SIGHT_TABHAND` names another build to check. */
const binary = process.env.SIGHT_TABHAND ?? join(target, "debug/tabhand");

export async function openStage() {
  const home = mkdtempSync(join(tmpdir(), "sight-"));
  const env = { ...process.env, TABHAND_HOME: home, TABHAND_SESSION: "default" };
  const tabhand = async (...args) =>
    (await promisify(execFile)(binary, args, { env, maxBuffer: 1 << 28 })).stdout;
  const profile = join(home, "profile");
  await tabhand(
    "open",
    "about:blank",
    `--profile=${profile}`,
    "--chrome-arg=--remote-debugging-port=0",
    "--chrome-arg=--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
  );
  const [port] = readFileSync(join(profile, "DevToolsActivePort"), "utf8").split("\n");
  const browser = await chromium.connectOverCDP(`http://127.0.0.1:${port}`);
  const [page] = browser.contexts()[0].pages();
  const nodes = async () => JSON.parse(await tabhand("--json", "snapshot", "--full")).nodes;
  return {
    tabhand,
    /** The oracle's findings, on the snapshot as `tamper` leaves it. */
    check: (tamper = (it) => it) => checkSight(page, async () => tamper(await nodes())),
    async close() {
      await browser.close();
      await tabhand("stop", "--force");
      rmSync(home, { recursive: true, force: true, maxRetries: 10 });
    },
  };
}
