// What the package tests stand on: scratch folders, a loopback site and Chromium.

import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { chromium } from "playwright-core";
import { files, serve } from "../support/site.mjs";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const PYTHON = join(ROOT, ".venv/bin/python");
export const CHROME =
  process.env.TABHAND_CHROME ||
  ["chromium", "chromium-browser", "google-chrome"]
    .flatMap((name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name)))
    .find(existsSync);

const QUIET = [
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  "--disable-quic",
];

const base = mkdtempSync(join(tmpdir(), "tabhand-test-"));
process.on("exit", () => rmSync(base, { recursive: true, force: true, maxRetries: 10 }));

export const scratch = () => mkdtempSync(join(base, "s"));

process.env.TABHAND_HOME = scratch();

/** Runs a program to its end, and rejects if it fails or never ends. */
export const run = (program, args, options) =>
  promisify(execFile)(program, args, { cwd: ROOT, timeout: 180_000, ...options });

/** Serves a folder until the process ends, and gives its address. */
export async function serveFolder(folder = ROOT) {
  const { url, server } = await serve(files(folder));
  server.unref().on("connection", (socket) => socket.unref());
  return url;
}

/** Starts a Chromium that lasts as long as the test, and gives its WebSocket address. */
export async function startChrome(t, origin = "http://127.0.0.1") {
  const flags = [...QUIET, "--headless", "--remote-debugging-port=0"];
  flags.push(`--user-data-dir=${scratch()}`, `--remote-allow-origins=${origin}`);
  if (process.getuid?.() === 0) flags.push("--no-sandbox");
  const stdio = ["ignore", "ignore", "pipe"];
  const chrome = spawn(CHROME, [...flags, "about:blank"], { stdio, detached: true });
  const ended = once(chrome, "exit");
  t.after(() => process.kill(-chrome.pid, "SIGKILL") && ended);
  for await (const line of createInterface(chrome.stderr)) {
    const address = line.match(/ws:\/\/\S+/)?.[0];
    if (address) {
      chrome.stderr.resume();
      return address;
    }
  }
  throw new Error("Chromium didn't start");
}

/** A Playwright context that lasts as long as the test. */
export async function startPlaywright(t, args = []) {
  const options = { executablePath: CHROME, args: [...QUIET, ...args] };
  options.ignoreDefaultArgs = ["--disable-extensions"];
  const context = await chromium.launchPersistentContext(scratch(), options);
  t.after(() => context.close());
  return context;
}
