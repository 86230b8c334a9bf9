import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { connect, MODERN, refOf, serveForm } from "./fixture.mjs";

for (const era of ["legacy", "modern"]) {
  test(`a ${era} client is given a short list of flat tools`, async (t) => {
    const { client } = await connect(t, { era });
    if (era === "modern") assert.equal(client.getNegotiatedProtocolVersion(), MODERN);
    const list = await client.listTools();
    const size = JSON.stringify(list).length;
    t.diagnostic(`tools/list is ${size} characters`);
    assert.ok(size <= 7000, `${size} characters`);
    assert.deepEqual(
      list.tools.map((tool) => tool.name),
      ["navigate", "read", "act", "screenshot", "batch", "session", "help"],
    );
    for (const { inputSchema } of list.tools) {
      assert.equal(inputSchema.type, "object");
      assert.doesNotMatch(JSON.stringify(inputSchema), /\$ref|oneOf|anyOf|allOf/);
    }
  });

  test(`a ${era} client completes a form`, async (t) => {
    const site = await serveForm(t);
    const { ok } = await connect(t, { era });
    const page = await ok("navigate", { command: "open", url: site.url });
    const act = (command, label, value) =>
      ok("act", { command, selector: refOf(page, label), value });

    assert.match(await act("fill", 'textbox "Name"', "Zoë"), /= "Zoë"/);
    assert.match(await act("select", 'combobox "Plan"', "Team"), /"Team"/);
    assert.match(await act("check", 'checkbox "I agree"'), /checked/);
    assert.match(await act("click", 'button "Sign up"'), /heading "Welcome"/);
    assert.deepEqual(site.posts, ["name=Zo%C3%AB&plan=Team&terms=on"]);
  });
}

test("screenshots come back as images, alone or in a batch", async (t) => {
  const site = await serveForm(t);
  const { ok, call } = await connect(t);
  const magic = (image) => Buffer.from(image.data, "base64").toString("hex", 0, 3);
  await ok("navigate", { command: "open", url: site.url });

  const alone = (await call("screenshot", {})).content;
  assert.deepEqual(
    alone.map((image) => [image.type, image.mimeType, magic(image)]),
    [["image", "image/png", "89504e"]],
  );

  const steps = [
    { command: "screenshot" },
    { command: "get", what: "title" },
    { command: "screenshot", type: "jpeg" },
  ];
  const [words, ...images] = (await call("batch", { steps })).content;
  assert.deepEqual(images.map(magic), ["89504e", "ffd8ff"]);
  assert.match(words.text, /Sign up/);
  assert.ok(words.text.length < 200, "the pictures are not in the text too");
});

test("a failure has a code and a hint, and the session goes on", async (t) => {
  const site = await serveForm(t);
  const { ok, fails, call } = await connect(t);
  const open = () => ok("navigate", { command: "open", url: site.url });
  const stale = refOf(await open(), 'button "Sign up"');
  await open();

  for (const [code, args] of [
    ["usage", { command: "click", selektor: "a" }],
    ["stale_ref", { command: "click", selector: stale }],
    ["ambiguous", { command: "click", selector: "label" }],
    ["script_error", { command: "eval", expression: "nope()" }],
  ]) {
    assert.match(await fails("act", args), new RegExp(`^${code}: .+\nhint: .+`, "s"));
  }
  await assert.rejects(call("click", {}), { code: -32602 });
  assert.equal(await ok("read", { command: "get", what: "title" }), "Sign up");
});

test("calls sent together run in the order they were sent", async (t) => {
  const site = await serveForm(t);
  const { ok } = await connect(t);
  const push = (n) => ({ command: "eval", expression: `window.seen = (window.seen ?? "") + ${n}` });
  const replies = await Promise.all([
    ok("navigate", { command: "open", url: site.url }),
    ...[1, 2, 3, 4, 5, 6, 7, 8].map((n) => ok("act", push(n))),
  ]);
  assert.equal(replies.at(-1), "12345678");
});

test("help shows the parameters that the list leaves out", async (t) => {
  const { ok, fails } = await connect(t);
  assert.match(await ok("help", { command: "screenshot" }), /quality \(number\): JPEG/);
  assert.match(await fails("help", { command: "teleport" }), /^usage: unknown command/);
});

test("a tool is marked read-only only if it can change nothing", async (t) => {
  const { client, ok } = await connect(t);
  assert.match(await ok("read", { command: "network", action: "off" }), /listing is off/);
  const marked = (await client.listTools()).tools.filter((it) => it.annotations?.readOnlyHint);
  assert.deepEqual(
    marked.map((it) => it.name),
    ["help"],
  );
});

test("a picture of a tall page is scaled to what a model takes, but not in a file", async (t) => {
  const { ok, call, cwd } = await connect(t);
  await ok("navigate", { command: "viewport", width: 200, height: 400 });
  await ok("navigate", {
    command: "open",
    url: "data:text/html,<body style='margin:0;height:10000px'>Top",
  });
  const height = (png) => png.readUInt32BE(20);
  const [words, image] = (await call("screenshot", { fullPage: true })).content;
  assert.equal(height(Buffer.from(image.data, "base64")), 8000);
  assert.match(words.text, /x10000 picture .* sent at \d+x8000/);
  await ok("screenshot", { fullPage: true, path: "whole.png" });
  assert.equal(height(readFileSync(join(cwd, "whole.png"))), 10000);
});
