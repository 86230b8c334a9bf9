// A form on loopback, and `tabhand mcp` behind the official clients of both protocol eras.

import assert from "node:assert/strict";
import { EventEmitter } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { text as readAll } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { Client as ModernClient } from "@modelcontextprotocol/client";
import { StdioClientTransport as ModernStdio } from "@modelcontextprotocol/client/stdio";
import { Client as LegacyClient } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport as LegacyStdio } from "@modelcontextprotocol/sdk/client/stdio.js";
import { serve } from "../support/site.mjs";

const root = fileURLToPath(new URL("../..", import.meta.url));
export const binary = resolve(root, process.env.CARGO_TARGET_DIR ?? "target", "debug/tabhand");
export const MODERN = "2026-07-28";

const scratch = mkdtempSync(join(tmpdir(), "mcp-"));
process.once("exit", () => rmSync(scratch, { recursive: true, force: true }));

/** Serves the form. Every request is also an event named by its path; `/hang` is never answered. */
export async function serveForm(t) {
  const site = Object.assign(new EventEmitter(), { posts: [] });
  const { url, close } = await serve(async (path, request) => {
    site.emit(path);
    if (path === "/hang") return new Promise(() => {});
    if (request.method !== "POST") return readFileSync(new URL("form.html", import.meta.url));
    site.posts.push(await readAll(request));
    return "<title>Done</title><h1>Welcome</h1>";
  });
  t.after(close);
  return Object.assign(site, { url: `${url}/` });
}

/** A working directory and a home of its own for a server, inside `outside`. */
export function sandbox() {
  const outside = mkdtempSync(join(scratch, "s"));
  const cwd = join(outside, "work");
  mkdirSync(cwd);
  return { outside, cwd, env: { ...process.env, TABHAND_HOME: join(outside, "home") } };
}

export async function connect(t, { era = "legacy", flags = [], env: extra } = {}) {
  const { outside, cwd, env } = sandbox();
  const server = { command: binary, args: ["mcp", ...flags], cwd, env: { ...env, ...extra } };
  const me = { name: "tests", version: "0" };
  const [client, Stdio] =
    era === "legacy"
      ? [new LegacyClient(me), LegacyStdio]
      : [new ModernClient(me, { versionNegotiation: { mode: { pin: MODERN } } }), ModernStdio];
  await client.connect(new Stdio(server));
  t.after(() => client.close());

  const call = (name, args) => client.callTool({ name, arguments: args });
  const expecting = (isError) => async (name, args) => {
    const result = await call(name, args);
    assert.equal(Boolean(result.isError), isError, JSON.stringify(result));
    return result.content[0].text;
  };
  return { client, call, ok: expecting(false), fails: expecting(true), cwd, outside };
}

/** The ref on the line of `snapshot` that holds `label`. */
export function refOf(snapshot, label) {
  const line = snapshot.split("\n").find((line) => line.includes(label) && /@e\d+/.test(line));
  assert.ok(line, `no ref for ${label} in\n${snapshot}`);
  return line.match(/@e\d+/)[0];
}
