// The processes that a player has started, found by the home folder that only it has. Linux only.

import { readdirSync, readFileSync, readlinkSync } from "node:fs";
import { basename } from "node:path";

export interface Process {
  pid: number;
  program: string;
  megabytes: number;
}

export function processesAt(home: string): Process[] {
  return readdirSync("/proc").flatMap((pid) => {
    try {
      if (!/^\d+$/.test(pid)) return [];
      const environment = readFileSync(`/proc/${pid}/environ`, "utf8").split("\0");
      // Chromium writes over its environment, so it is told by the folder in its arguments.
      const own =
        environment.includes(`HOME=${home}`) ||
        readFileSync(`/proc/${pid}/cmdline`, "utf8").includes(`--user-data-dir=${home}/`);
      if (!own) return [];
      const kilobytes = readFileSync(`/proc/${pid}/status`, "utf8").match(/VmRSS:\s*(\d+)/)?.[1];
      const program = basename(readlinkSync(`/proc/${pid}/exe`));
      return [{ pid: Number(pid), program, megabytes: (Number(kilobytes ?? 0) * 1024) / 1e6 }];
    } catch {
      return []; // Another user's, or one that has just ended.
    }
  });
}

export function killAll(processes: Process[]): void {
  for (const { pid } of processes) {
    try {
      process.kill(pid, "SIGKILL");
    } catch {
      // It has just ended.
    }
  }
}
