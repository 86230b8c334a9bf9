// What `fs ls` and `fs grep` cost on a large page, against one full read of it.
//
// usage: node tests/bench/listing.mjs [TABHAND]   (default: target/release/tabhand)

import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const ROUNDS = 7;
const binary = process.argv[2] ?? "target/release/tabhand";
const home = mkdtempSync(join(tmpdir(), "listing-"));
const sysroot = execFileSync("rustc", ["--print", "sysroot"], { encoding: "utf8" }).trim();
const page = pathToFileURL(join(sysroot, "share/doc/rust/html/std/vec/struct.Vec.html")).href;

/** Runs one command, and gives the milliseconds that its process took. */
function run(...args) {
  const start = performance.now();
  execFileSync(binary, args, { env: { ...process.env, TABHAND_HOME: home } });
  return performance.now() - start;
}

const times = {};
const time = (name, ...args) => {
  times[name] = [...(times[name] ?? []), run("-s", "reader", ...args)];
};
const median = (list) => list.toSorted((a, b) => a - b)[list.length >> 1];

try {
  const profile = join(home, "profile");
  run("open", page, "--wait=load", "--profile", profile, "--chrome-arg=--remote-debugging-port=0");
  const [port] = readFileSync(join(profile, "DevToolsActivePort"), "utf8").split("\n");
  for (let round = 0; round < ROUNDS; round++) {
    // A session that has only just attached has kept nothing, so its first listing reads it all.
    run("-s", "reader", "--cdp", port, "get", "title");
    time("full read", "fs", "ls");
    time("second ls", "fs", "ls");
    for (let again = 0; again < 3; again++) {
      time("ls", "fs", "ls", "/main");
      time("grep", "fs", "grep", "swap_remove");
    }
    run("eval", `document.querySelector("h1").append("!")`);
    time("ls after a change", "fs", "ls", "/main");
    run("-s", "reader", "stop");
  }
} finally {
  run("-s", "reader", "stop");
  run("stop");
  rmSync(home, { recursive: true, force: true });
}

const full = median(times["full read"]);
for (const [name, list] of Object.entries(times)) {
  console.log(
    `${name.padEnd(18)} ${median(list).toFixed(0).padStart(5)} ms  ${(median(list) / full).toFixed(3)}`,
  );
}
process.exitCode = Math.max(median(times.ls), median(times.grep)) < full / 10 ? 0 : 1;
