import assert from "node:assert/strict";
import { test } from "node:test";
import { connect, serveForm } from "./fixture.mjs";

test("a client explores the page as directories and acts on their paths", async (t) => {
  const site = await serveForm(t);
  const { ok, fails } = await connect(t);
  await ok("navigate", { command: "open", url: site.url });

  const [path] = (
    await ok("read", { command: "fs grep", pattern: "sign up", type: "button" })
  ).match(/\/\S+/);
  const form = await ok("read", { command: "fs cd", path: `${path}/..` });
  assert.equal(await ok("read", { command: "fs pwd" }), form);
  assert.match(await ok("act", { command: "fill", selector: "./Name", value: "Zoë" }), /= "Zoë"/);
  assert.match(await ok("read", { command: "fs ls", long: true }), /"Name" = "Zoë"/);
  assert.match(
    await fails("read", { command: "fs cat", path: "Nmae" }),
    /^not_found: .*\n.*"Name"/,
  );
  await ok("act", { command: "click", selector: path });
  assert.equal(await ok("read", { command: "fs tree" }), '/\n  heading[0] "Welcome" h1');
});
