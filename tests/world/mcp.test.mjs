// An agent that has only the MCP tools can't lift a guard.

import assert from "node:assert/strict";
import { test } from "node:test";
import { connect, serveForm } from "../mcp/fixture.mjs";

test("the guards outlast the browser, and a task's script is no way around them", async (t) => {
  const site = await serveForm(t);
  const flags = ["--deny=eval", "--read-only", "--allow-host=127.0.0.1"];
  const { ok, call } = await connect(t, { flags });
  const refused = async (tool, given) =>
    assert.match(JSON.stringify(await call(tool, given)), /blocked/);
  let ran = false;
  site.on("/ran", () => {
    ran = true;
  });
  for (let round = 0; round < 2; round++) {
    await ok("navigate", { command: "open", url: site.url });
    await refused("act", { command: "eval", expression: "1" });
    await refused("batch", { steps: [{ command: "eval", expression: "1" }] });
    await refused("session", { command: "route add", pattern: "*", body: "<script></script>" });
    await refused("navigate", { command: "open", url: site.url.replace("127.0.0.1", "localhost") });
    const task = { instruction: "x", checks: [{ script: "fetch('/ran')" }] };
    await ok("session", { command: "record start", path: `run${round}`, task });
    await ok("session", { command: "record stop" });
    await ok("act", { command: "check", selector: "[type=checkbox]" });
    await refused("act", {
      command: "fill",
      selector: "[name=name]",
      value: "A",
      pressEnter: true,
    });
    await ok("session", { command: "stop" });
  }
  assert.deepEqual([site.posts, ran], [[], false]);
});

test("a rare command is left to help, and works", async (t) => {
  const site = await serveForm(t);
  const { ok } = await connect(t);
  assert.match(
    await ok("help", { command: "route add" }),
    /session tool.*pattern \(text, required/s,
  );
  await ok("session", { command: "route add", pattern: "/", body: "<h1>Routed</h1>" });
  assert.match(await ok("navigate", { command: "open", url: site.url }), /Routed/);
});
