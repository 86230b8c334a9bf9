// `tabhand mcp --http`, through the official clients.

import assert from "node:assert/strict";
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { Client as LegacyClient } from "@modelcontextprotocol/sdk/client/index.js";
import { StreamableHTTPClientTransport as LegacyTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { binary, MODERN, sandbox, serveForm } from "./fixture.mjs";

async function start(t, flags = [], more = {}) {
  const { cwd, env } = sandbox();
  const options = { cwd, env: { ...env, ...more }, stdio: ["ignore", "pipe", "inherit"] };
  const server = spawn(binary, ["mcp", "--http", "0", "--json", ...flags], options);
  const exited = once(server, "exit");
  const end = () => {
    server.kill();
    return exited;
  };
  t.after(end);
  const { url, token } = JSON.parse((await once(createInterface(server.stdout), "line"))[0]);
  const headers = { authorization: `Bearer ${token ?? more.TABHAND_MCP_TOKEN}` };

  /** With no `mode`, the client is one that knows only the revisions with a handshake. */
  const connect = async (mode, path = "") => {
    const me = { name: "tests", version: "0" };
    const client = mode ? new Client(me, { versionNegotiation: { mode } }) : new LegacyClient(me);
    const Transport = mode ? StreamableHTTPClientTransport : LegacyTransport;
    const transport = new Transport(new URL(url + path), { requestInit: { headers } });
    await client.connect(transport);
    t.after(() => client.close());
    const call = async (name, args) =>
      (await client.callTool({ name, arguments: args })).content[0].text;
    return {
      client,
      transport,
      call,
      run: (expression) => call("act", { command: "eval", expression }),
    };
  };
  const profiles = join(env.TABHAND_HOME, "tmp");
  const browsers = () => (existsSync(profiles) ? readdirSync(profiles).length : 0);
  return { url, token, headers, connect, browsers, end, cwd };
}

async function eventually(holds) {
  for (const end = Date.now() + 60_000; !holds(); await sleep(50)) {
    assert.ok(Date.now() < end, `gave up waiting for ${holds}`);
  }
}

test("each client has its own browser, which goes when it does", async (t) => {
  const site = await serveForm(t);
  const { connect, browsers, end } = await start(t, ["--max-browsers", "3", "--deny", "hover"]);
  const clients = [await connect(), await connect("auto"), await connect({ pin: MODERN }, "/ada")];
  assert.equal(clients[2].client.getNegotiatedProtocolVersion(), MODERN);
  for (const [number, { call, run }] of clients.entries()) {
    assert.match(await call("navigate", { command: "open", url: site.url }), /Sign up/);
    assert.equal(await run(`document.cookie = "by${number}=1"; document.cookie`), `by${number}=1`);
    assert.match(await call("act", { command: "hover", selector: "h1" }), /^blocked/);
    assert.match(await call("navigate", { command: "open", url: "file:///" }), /^blocked/);
  }
  assert.equal(await (await connect({ pin: MODERN }, "/ada")).run("document.cookie"), "by2=1");
  await assert.rejects(connect({ pin: MODERN }));
  const fourth = await connect({ pin: MODERN }, "/bob");
  assert.match(await fourth.run("1"), /^limit_exceeded: all 3/);

  await clients[0].transport.terminateSession();
  assert.equal(browsers(), 2);
  await clients[1].client.close();
  await eventually(() => browsers() === 1);
  assert.equal(await fourth.run("location.href"), "about:blank");
  assert.deepEqual([await end(), browsers()], [[0, null], 0]);
});

test("an idle client's browser is closed, its run is finished, and it is told", async (t) => {
  const site = await serveForm(t);
  const { connect, browsers, cwd } = await start(t, ["--record", "run"], {
    TABHAND_IDLE_TIMEOUT: "1",
  });
  const { call, run } = await connect();
  await call("navigate", { command: "open", url: site.url });
  assert.equal(
    await run("new Promise((done) => setTimeout(done, 2000, document.title))"),
    "Sign up",
  );
  await eventually(() => browsers() === 0);
  assert.match(await run("location.href"), /^notice: .* idle .*\nabout:blank$/);
  assert.equal(readdirSync(cwd).length, 2);
  const [first] = readdirSync(join(cwd, "run")).filter((name) => name.endsWith(".jsonl"));
  assert.match(readFileSync(join(cwd, "run", first), "utf8"), /"type":"end"/);
});

test("a request needs the token, and this machine's Host and no page's Origin", async (t) => {
  const { url, token, headers } = await start(t, [], {
    TABHAND_MCP_TOKEN: "a-token-of-my-own-choice",
  });
  assert.equal(token, null);
  const params = {
    protocolVersion: "2025-11-25",
    capabilities: {},
    clientInfo: { name: "t", version: "0" },
  };
  const status = async (more, path = "") => {
    const accept = "application/json, text/event-stream";
    const sent = request(url + path, {
      method: "POST",
      headers: { accept, "content-type": "application/json", ...more },
    });
    sent.end(JSON.stringify({ jsonrpc: "2.0", id: 1, method: "initialize", params }));
    const [response] = await once(sent, "response");
    return response.resume().statusCode;
  };
  assert.equal(await status(headers), 200);
  assert.equal(await status({}), 401);
  assert.equal(await status({ authorization: `${headers.authorization}x` }), 401);
  assert.equal(await status({ ...headers, host: "rebound.test" }), 403);
  for (const origin of ["https://page.test", "http://localhost:8000", "null"]) {
    assert.equal(await status({ ...headers, origin }), 403, origin);
  }
  assert.equal(await status(headers, "/a/b"), 404);

  const { cwd, env } = sandbox();
  for (const [flags, more, stderr] of [
    [["--http", new URL(url).port], {}, /can't listen on port/],
    [["--http", "70000"], {}, /70000/],
    [["--http", "0", "--profile", "work"], {}, /--profile is only one/],
    [["--http", "0"], { TABHAND_MCP_TOKEN: "short" }, /at least 16/],
  ]) {
    await assert.rejects(
      promisify(execFile)(binary, ["mcp", ...flags], { cwd, env: { ...env, ...more } }),
      { stderr },
    );
  }
});
