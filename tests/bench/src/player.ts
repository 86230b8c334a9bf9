// The runner's handle on one surface: its worker, its folder and its processes.

import { type ChildProcess, fork } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, writeFileSync } from "node:fs";
import { rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { killAll, processesAt } from "./processes.js";
import { surfaceNamed } from "./surfaces/index.js";
import type { Calls } from "./tool.js";
import type { Answer, Request, Timed } from "./worker.js";

export const CHROME = process.env.TABHAND_CHROME ?? "chromium";
export const LOOPBACK_ONLY =
  "--host-resolver-rules=MAP *.localhost 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1";
export const NO_TELEMETRY = {
  AGENT_BROWSER_NO_VERSION_CHECK: "1",
  BROWSERBASE_TELEMETRY_DISABLED: "1",
  BROWSE_DISABLE_UPDATE_CHECK: "1",
  CHROME_DEVTOOLS_MCP_NO_UPDATE_CHECKS: "1",
  DO_NOT_TRACK: "1",
};
/** The longest that one call may take, in milliseconds. */
export const PATIENCE = 30_000;

/** Writes a script at `path` that starts `$BENCH_CHROME`, confined to loopback. */
export function writeChrome(path: string): void {
  const sandbox = process.getuid?.() === 0 ? "--no-sandbox" : "";
  const script = `#!/bin/sh\nexec "$BENCH_CHROME" ${sandbox} '${LOOPBACK_ONLY}' "$@"\n`;
  writeFileSync(path, script, { mode: 0o755 });
}

export class Unsupported extends Error {}

/** The tool is still at work, so its player can only be closed. */
export class TimedOut extends Error {}

export class Player {
  readonly folder = mkdtempSync(join(tmpdir(), "bench-"));
  /** Tells this player's pages from the others'. */
  readonly key = basename(this.folder);
  readonly chrome = join(this.folder, "chrome");
  /** Built from nothing, so that no tool finds a model's key or the user's own settings. */
  readonly env = {
    PATH: process.env.PATH,
    HOME: this.folder,
    TMPDIR: this.folder,
    BENCH_CHROME: CHROME,
    TABHAND_CHROME: this.chrome,
    AGENT_BROWSER_EXECUTABLE_PATH: this.chrome,
    AGENT_BROWSER_SOCKET_DIR: this.folder,
    ...NO_TELEMETRY,
  };
  readonly #worker: ChildProcess;
  #stuck = false;

  private constructor(readonly name: string) {
    writeChrome(this.chrome);
    const place = { env: this.env, cwd: this.folder };
    this.#worker = fork(join(import.meta.dirname, "worker.js"), [name], place);
  }

  /** A worker that has loaded its adapter and started nothing yet. */
  static async ready(name: string): Promise<Player> {
    const player = new Player(name);
    await player.#next();
    return player;
  }

  start(tabhand: string, cdp?: string): Promise<Timed> {
    const setting = { chrome: this.chrome, folder: this.folder, tabhand, cdp };
    return this.#ask({ name: "start", args: [setting], see: false });
  }

  call<Name extends keyof Calls>(name: Name, ...args: Parameters<Calls[Name]>): Promise<Timed> {
    return this.#ask({ name, args, see: false });
  }

  /** An action, and whatever the tool needs to show its effect. */
  see<Name extends keyof Calls>(name: Name, ...args: Parameters<Calls[Name]>): Promise<Timed> {
    return this.#ask({ name, args, see: true });
  }

  /** The resident megabytes of the tool's own processes, without the browser's. Linux only. */
  memory(): number {
    return processesAt(this.folder)
      .filter(({ pid }) => pid !== this.#worker.pid || surfaceNamed(this.name).library)
      .filter(({ program }) => !/^chrom(e|ium)/.test(program))
      .reduce((sum, { megabytes }) => sum + megabytes, 0);
  }

  async close(): Promise<void> {
    if (!this.#stuck) {
      await this.#ask({ name: "close", args: [], see: false }).catch((error) => {
        console.error(`${this.name} did not close: ${error.message}`);
      });
    }
    this.#worker.kill();
    // What is left, such as a stuck tool or a browser's helpers, would go on writing to the folder.
    killAll(processesAt(this.folder));
    await rm(this.folder, { recursive: true, force: true, maxRetries: 10 });
  }

  async #ask(request: Request): Promise<Timed> {
    this.#worker.send(request);
    const answer = await this.#next();
    if ("unsupported" in answer) throw new Unsupported();
    if (!("error" in answer)) return answer;
    throw /\btimeout\b|timed out/i.test(answer.error)
      ? this.#giveUp(answer.error)
      : new Error(answer.error);
  }

  async #next(): Promise<Answer> {
    const signal = AbortSignal.timeout(PATIENCE);
    const [answer] = await once(this.#worker, "message", { signal }).catch((error) => {
      throw signal.aborted ? this.#giveUp(`no answer in ${PATIENCE / 1000} s`) : error;
    });
    return answer;
  }

  #giveUp(why: string): TimedOut {
    this.#stuck = true;
    return new TimedOut(why);
  }
}
