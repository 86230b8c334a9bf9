// The runner's handle on one surface: its worker, its folder and its processes.

import { type ChildProcess, fork } from "node:child_process";
import { once } from "node:events";
import {
  mkdtempSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { SURFACES } from "./surfaces/index.js";
import type { Calls } from "./tool.js";
import type { Answer, Request } from "./worker.js";

export const CHROME = process.env.TABHAND_CHROME ?? "chromium";
export const LOOPBACK_ONLY =
  "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1";
export const NO_TELEMETRY = {
  AGENT_BROWSER_NO_VERSION_CHECK: "1",
  BROWSERBASE_TELEMETRY_DISABLED: "1",
  BROWSE_DISABLE_UPDATE_CHECK: "1",
  CHROME_DEVTOOLS_MCP_NO_UPDATE_CHECKS: "1",
  DO_NOT_TRACK: "1",
};
const PATIENCE = 120_000;

/** Writes a script at `path` that starts `$BENCH_CHROME`, confined to loopback. */
export function writeChrome(path: string): void {
  const sandbox = process.getuid?.() === 0 ? "--no-sandbox" : "";
  const script = `#!/bin/sh\nexec "$BENCH_CHROME" ${sandbox} '${LOOPBACK_ONLY}' "$@"\n`;
  writeFileSync(path, script, { mode: 0o755 });
}

export class Unsupported extends Error {}

export interface Timed {
  ms: number;
  text: string;
}

export class Player {
  readonly folder = mkdtempSync(join(tmpdir(), "bench-"));
  /** Tells this player's pages from the others'. */
  readonly key = basename(this.folder);
  readonly #chrome = join(this.folder, "chrome");
  readonly #worker: ChildProcess;

  private constructor(readonly name: string) {
    writeChrome(this.#chrome);
    // Built from nothing, so that no tool finds a model's key or the user's own settings.
    const env = {
      PATH: process.env.PATH,
      HOME: this.folder,
      BENCH_CHROME: CHROME,
      TABHAND_CHROME: this.#chrome,
      AGENT_BROWSER_EXECUTABLE_PATH: this.#chrome,
      AGENT_BROWSER_SOCKET_DIR: this.folder,
      ...NO_TELEMETRY,
    };
    this.#worker = fork(join(import.meta.dirname, "worker.js"), [name], { env, cwd: this.folder });
  }

  /** A worker that has loaded its adapter and started nothing yet. */
  static async ready(name: string): Promise<Player> {
    const player = new Player(name);
    await player.#next();
    return player;
  }

  start(): Promise<Timed> {
    const setting = { chrome: this.#chrome, folder: this.folder };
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
    const counts = (pid: string) => {
      if (Number(pid) === this.#worker.pid) return SURFACES[this.name]?.library;
      const own = readFileSync(`/proc/${pid}/environ`, "utf8").includes(`HOME=${this.folder}\0`);
      return own && !/^chrom(e|ium)/.test(basename(readlinkSync(`/proc/${pid}/exe`)));
    };
    const kilobytes = readdirSync("/proc").map((pid) => {
      try {
        const status = counts(pid) ? readFileSync(`/proc/${pid}/status`, "utf8") : "";
        return Number(status.match(/VmRSS:\s*(\d+)/)?.[1] ?? 0);
      } catch {
        return 0; // No process, another user's, or one that has just ended.
      }
    });
    return (kilobytes.reduce((sum, each) => sum + each) * 1024) / 1e6;
  }

  async close(): Promise<void> {
    await this.#ask({ name: "close", args: [], see: false }).catch((error) => {
      console.error(`${this.name} did not close: ${error.message}`);
    });
    this.#worker.kill();
    rmSync(this.folder, { recursive: true, force: true, maxRetries: 10 });
  }

  async #ask(request: Request): Promise<Timed> {
    this.#worker.send(request);
    const answer = await this.#next();
    if ("unsupported" in answer) throw new Unsupported();
    if ("error" in answer) throw new Error(answer.error);
    return answer;
  }

  async #next(): Promise<Answer> {
    return (await once(this.#worker, "message", { signal: AbortSignal.timeout(PATIENCE) }))[0];
  }
}
