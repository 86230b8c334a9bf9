// Thousands of mixed commands in one session on a changing page: none may fail, memory may not
// grow, and at the end the kept tree must equal a fresh read.
//
// usage: node tests/soak/soak.mjs TABHAND [COMMANDS]

import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { WebSocket } from "ws";
import { serve } from "../support/site.mjs";

const [binary, total = "5000"] = process.argv.slice(2);
/** Allocators and compilers move these by a little even where nothing is kept. */
const SLACK = { daemonKB: 1024, heapKB: 256, nodes: 0, documents: 0, listeners: 0 };

const run = promisify(execFile);
const home = mkdtempSync(join(tmpdir(), "soak-"));
const page = readFileSync(new URL("page.html", import.meta.url));
const site = await serve((path, { url }) => (path === "/" ? page : url));

async function tabhand(...args) {
  const env = { ...process.env, TABHAND_HOME: home };
  return JSON.parse((await run(binary, ["--json", ...args], { env })).stdout);
}

let seed = 1;
function below(limit) {
  seed = (seed * 48271) % 2147483647;
  return seed % limit;
}

/** Each gives one or more commands. */
const MOVES = [
  () => [["click", "#add"]],
  () => [["click", "#rebuild"]],
  () => [["click", "#load"]],
  () => [["click", "#swap"]],
  () => [["click", "text=Framed"]],
  () => [["click", `#rows li:nth-child(${1 + below(30)}) span`]],
  () => [["hover", `/main/list[0]/listitem[${below(30)}]`]],
  () => [
    ["fill", "#field", `name ${below(1000)}`],
    ["type", "é!"],
    ["press", "Control+a"],
  ],
  () => [[below(2) ? "check" : "uncheck", "#box"]],
  () => [["select", "role=combobox", ["Red", "Green", "Blue"][below(3)]]],
  () => [["scroll", below(2) ? "up" : "down", "#rows"]],
  () => [
    ["click", "#ask"],
    ["dialog", below(2) ? "accept" : "dismiss"],
  ],
  () => [["eval", "add(), document.querySelector('li')"], ["diff"]],
  () => [["snapshot"], ["get", "text", "#rows"], ["fs", "grep", "Row"]],
];

/** What the daemon and the page hold, once the page's garbage is collected. */
async function memory(port) {
  const [tab] = (await tabhand("tab", "list")).tabs;
  // Chrome's undo history holds on to typed text. Undoing it all and typing again empties it.
  await tabhand("eval", "while (document.execCommand('undo'));");
  await tabhand("fill", "#field", "a");
  await tabhand("click", "#rebuild");
  const socket = new WebSocket(`ws://127.0.0.1:${port}/devtools/page/${tab.targetId}`);
  await once(socket, "open");
  const call = async (method) => {
    socket.send(JSON.stringify({ id: 1, method }));
    return JSON.parse((await once(socket, "message"))[0]).result;
  };
  for (let again = 0; again < 3; again++) await call("HeapProfiler.collectGarbage");
  const { usedSize } = await call("Runtime.getHeapUsage");
  const { nodes, documents, jsEventListeners } = await call("Memory.getDOMCounters");
  socket.close();
  const { stdout } = await run("ps", ["-o", "rss=", "-p", `${(await tabhand("status")).pid}`]);
  const heapKB = Math.round(usedSize / 1024);
  return { daemonKB: Number(stdout), heapKB, nodes, documents, listeners: jsEventListeners };
}

async function tree(...session) {
  const { nodes } = await tabhand("snapshot", "--full", ...session);
  return nodes.map((node) => ({ ...node, ref: "ref" in node }));
}

try {
  const profile = join(home, "profile");
  const debugging = ["--profile", profile, "--chrome-arg=--remote-debugging-port=0"];
  await tabhand("open", site.url, ...debugging);
  const [port] = readFileSync(join(profile, "DevToolsActivePort"), "utf8").split("\n");
  const readings = [];
  let done = 0;
  for (const share of [0.2, 0.4, 0.6, 0.8, 1]) {
    while (done < share * total) {
      for (const command of MOVES[below(MOVES.length)]()) {
        await tabhand(...command);
        done++;
      }
    }
    readings.push({ commands: done, ...(await memory(port)) });
  }
  console.table(readings);
  const kept = await tree();
  assert.deepEqual(kept, await tree("--session", "fresh", "--cdp", port));
  console.log(`No command failed, and the kept tree's ${kept.length} nodes equal a fresh read.`);
  // By the second reading the console and network logs, which keep 1,000 entries, are full.
  const [, warm, , , last] = readings;
  for (const [what, slack] of Object.entries(SLACK)) {
    assert.ok(last[what] <= warm[what] + slack, `${what} grew`);
  }
} finally {
  await tabhand("stop", "--session", "fresh");
  await tabhand("stop");
  site.close();
  rmSync(home, { recursive: true, force: true });
}
