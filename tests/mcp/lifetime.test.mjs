import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { test } from "node:test";
import { binary, connect, MODERN, sandbox, serveForm } from "./fixture.mjs";

/** A server spoken to line by line in the handshake-free era, where every message can be seen. */
function bare(t, flags = []) {
  const { cwd, env } = sandbox();
  const server = spawn(binary, ["mcp", ...flags], { cwd, env, stdio: ["pipe", "pipe", "inherit"] });
  t.after(() => server.kill());
  const lines = createInterface({ input: server.stdout })[Symbol.asyncIterator]();
  const send = (message) =>
    server.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`);
  const next = async () => JSON.parse((await lines.next()).value);
  let id = 0;
  const start = (method, params, version = MODERN) => {
    const _meta = {
      "io.modelcontextprotocol/protocolVersion": version,
      "io.modelcontextprotocol/clientCapabilities": {},
    };
    send({ id: ++id, method, params: { ...params, _meta } });
    return id;
  };
  const request = (...args) => start(...args) && next();
  const call = async (name, args) =>
    (await request("tools/call", { name, arguments: args })).result.content[0].text;
  return { server, lines, send, next, start, request, call, exited: once(server, "exit") };
}

const hang = {
  name: "act",
  arguments: { command: "eval", expression: "fetch('/hang')", timeout: 600_000 },
};

const browserPid = (status) => Number(status.match(/browser pid: (\d+)/)[1]);

function isRunning(pid) {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

test("the handshake-free era has discovery, cache hints and a version error", async (t) => {
  const { request, server, exited } = bare(t);
  const { result: found } = await request("server/discover");
  assert.ok(found.supportedVersions.includes(MODERN));
  assert.equal(found._meta["io.modelcontextprotocol/serverInfo"].name, "tabhand");

  server.stdin.write("not JSON\n");
  const { result: list } = await request("tools/list");
  assert.equal(list.resultType, "complete");
  assert.ok("ttlMs" in list && "cacheScope" in list);
  assert.ok(JSON.stringify(list).length <= 7000);

  assert.equal((await request("tools/list", {}, "2099-01-01")).error.code, -32022);
  server.stdin.end();
  assert.deepEqual(await exited, [0, null]);
});

test("every revision with a handshake is answered in kind", async (t) => {
  for (const protocolVersion of ["2024-11-05", "2025-03-26", "2025-06-18", "2025-11-25"]) {
    const { send, next } = bare(t);
    const clientInfo = { name: "tests", version: "0" };
    send({
      id: 1,
      method: "initialize",
      params: { protocolVersion, capabilities: {}, clientInfo },
    });
    assert.equal((await next()).result.protocolVersion, protocolVersion);
  }
});

test("a cancelled call frees the browser and is never answered", async (t) => {
  const site = await serveForm(t);
  const { call, start, send, server, lines } = bare(t);
  await call("navigate", { command: "open", url: site.url });
  const requestId = start("tools/call", hang);
  await once(site, "/hang");
  send({ method: "notifications/cancelled", params: { requestId } });

  assert.equal(await call("read", { command: "get", what: "title" }), "Sign up");
  server.stdin.end();
  assert.equal((await lines.next()).value, undefined);
});

for (const [how, end] of [
  ["the end of its input", (server) => server.stdin.end()],
  ["TERM", (server) => server.kill("SIGTERM")],
]) {
  test(`at ${how} the server closes its browser and exits, even in mid-call`, async (t) => {
    const site = await serveForm(t);
    const { call, start, server, exited } = bare(t);
    await call("navigate", { command: "open", url: site.url });
    const pid = browserPid(await call("session", { command: "status" }));
    assert.ok(isRunning(pid));
    start("tools/call", hang);
    await once(site, "/hang");

    end(server);
    assert.deepEqual(await exited, [0, null]);
    assert.ok(!isRunning(pid));
  });
}

test("stop closes the browser, and the next call opens another", async (t) => {
  const site = await serveForm(t);
  const { ok } = await connect(t);
  const open = async () => {
    await ok("navigate", { command: "open", url: site.url });
    return browserPid(await ok("session", { command: "status" }));
  };
  const first = await open();
  await ok("session", { command: "stop" });
  assert.ok(!isRunning(first));
  assert.ok(isRunning(await open()));
});

test("without a browser to launch, the server says so and stays up", async (t) => {
  const { fails, client } = await connect(t, { env: { TABHAND_CHROME: "/no/such/chrome" } });
  const failure = await fails("navigate", { command: "open", url: "about:blank" });
  assert.match(failure, /\/no\/such\/chrome/);
  assert.ok((await client.listTools()).tools.length > 0);
});

test("a page with listeners survives being read between garbage collections", async (t) => {
  const { ok } = await connect(t, { flags: ["--chrome-arg=--js-flags=--expose-gc"] });
  const page = `<p id="here">Here</p><script>here.addEventListener("click", () => 1)</script>
    <iframe sandbox srcdoc="<button>There</button>">`;
  await ok("navigate", { command: "open", url: `data:text/html,${encodeURIComponent(page)}` });
  for (const type of ["minor", "major", "minor", "major", "minor", "major"]) {
    await ok("act", { command: "eval", expression: `gc({ type: "${type}" })` });
    assert.match(await ok("read", { command: "snapshot" }), /"Here" @e.*"There" @e/s);
  }
});
