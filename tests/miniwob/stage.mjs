// MiniWoB++'s pages on loopback, and one `tabhand` session that plays episodes on them.

import { execFile } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { files, serve } from "../support/site.mjs";

const root = resolve(import.meta.dirname, "../..");
const binary = resolve(root, process.env.CARGO_TARGET_DIR ?? "target", "debug/tabhand");
const html = join(root, "target/miniwob/miniwob/html");
const HOUR = 3_600_000;

export const PAGES = readdirSync(join(html, "miniwob")).map((file) => file.replace(".html", ""));

export async function openStage() {
  const site = await serve(files(html));
  const home = mkdtempSync(join(tmpdir(), "miniwob-"));
  const env = { ...process.env, TABHAND_HOME: home, TABHAND_SESSION: "default" };

  /** What a command prints. A failure throws what it printed. */
  const tabhand = (...args) =>
    new Promise((done, fail) =>
      execFile(binary, args, { env }, (error, stdout, stderr) =>
        error
          ? fail(new Error((stderr || stdout).trim() || error.message))
          : done(stdout.trimEnd()),
      ),
    );

  const close = async () => {
    site.close();
    await tabhand("stop", "--force");
    rmSync(home, { recursive: true, force: true });
  };

  const profile = join(home, "profile");
  await tabhand(
    "open",
    "about:blank",
    `--profile=${profile}`,
    "--chrome-arg=--remote-debugging-port=0",
    "--chrome-arg=--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
  ).catch(async (error) => {
    await close();
    throw error;
  });
  const [port] = readFileSync(join(profile, "DevToolsActivePort"), "utf8").split("\n");

  return {
    tabhand,
    close,
    /** Where another driver can reach the same browser. */
    endpoint: `http://127.0.0.1:${port}`,
    async start(page, seed) {
      const url = `${site.url}/miniwob/${page}.html`;
      await tabhand("open", url, "--wait", "load");
      await tabhand("eval", `Math.seedrandom("${seed}"); core.EPISODE_MAX_TIME = ${HOUR}`);
      await tabhand("click", 'text="START"');
    },
    /** From -1 to 1, with no discount for time; 0 if the episode hasn't ended. */
    reward: async () => Number(await tabhand("eval", "WOB_RAW_REWARD_GLOBAL")),
  };
}
