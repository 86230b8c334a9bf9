// MiniWoB++'s pages on loopback, and one `tabhand` session that plays episodes on them.

import { execFile } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { extname, join, resolve } from "node:path";

const root = resolve(import.meta.dirname, "../..");
const binary = resolve(root, process.env.CARGO_TARGET_DIR ?? "target", "debug/tabhand");
const html = join(root, "target/miniwob/miniwob/html");
const TYPES = { ".html": "text/html; charset=utf-8", ".css": "text/css", ".svg": "image/svg+xml" };
const HOUR = 3_600_000;

export const PAGES = readdirSync(join(html, "miniwob")).map((file) => file.replace(".html", ""));

export async function openStage() {
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url, "http://localhost");
    const body = await readFile(join(html, pathname)).catch(() => null);
    const type = TYPES[extname(pathname)];
    response.writeHead(body ? 200 : 404, type ? { "content-type": type } : {}).end(body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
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
    server.close().closeAllConnections();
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
      const url = `http://127.0.0.1:${server.address().port}/miniwob/${page}.html`;
      await tabhand("open", url, "--wait", "load");
      await tabhand("eval", `Math.seedrandom("${seed}"); core.EPISODE_MAX_TIME = ${HOUR}`);
      await tabhand("click", 'text="START"');
    },
    /** From -1 to 1, with no discount for time; 0 if the episode hasn't ended. */
    reward: async () => Number(await tabhand("eval", "WOB_RAW_REWARD_GLOBAL")),
  };
}
