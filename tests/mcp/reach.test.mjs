import assert from "node:assert/strict";
import { existsSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { connect, serveForm } from "./fixture.mjs";

const upload = (file) => ({ command: "upload", selector: "#photo", file: [file] });

/** A server on the form, with one page inside its working directory and one outside. */
async function start(t, flags) {
  const [site, mcp] = await Promise.all([serveForm(t), connect(t, { flags })]);
  const secret = join(mcp.outside, "secret.html");
  writeFileSync(secret, "<title>Secret</title>");
  writeFileSync(join(mcp.cwd, "mine.html"), "<title>Mine</title>");
  await mcp.ok("navigate", { command: "open", url: site.url });
  return { ...mcp, secret, secretUrl: pathToFileURL(secret).href };
}

test("by default a client reaches only the web and its working directory", async (t) => {
  const { ok, fails, cwd, outside, secret, secretUrl } = await start(t, []);
  symlinkSync(secret, join(cwd, "link.html"));

  for (const [tool, args] of [
    ["navigate", { command: "open", url: secretUrl }],
    ["navigate", { command: "open", url: `view-source:${secretUrl}` }],
    ["navigate", { command: "tab new", url: "chrome://version" }],
    ["batch", { steps: [{ command: "open", url: secretUrl }] }],
    ["act", upload(secret)],
    ["act", upload("link.html")],
    ["screenshot", { path: "../out.png" }],
  ]) {
    assert.match(await fails(tool, args), /^blocked: /, JSON.stringify(args));
  }
  assert.ok(!existsSync(join(outside, "out.png")));

  assert.match(await ok("act", upload("mine.html")), /mine\.html/);
  await ok("screenshot", { path: "in.png" });
  assert.ok(existsSync(join(cwd, "in.png")));
});

test("--allow-any-url lifts the limit on URLs alone", async (t) => {
  const { ok, fails, secret, secretUrl } = await start(t, ["--allow-any-url"]);
  assert.match(await fails("act", upload(secret)), /^blocked: /);
  assert.match(await ok("navigate", { command: "open", url: secretUrl }), /Secret/);
});

test("--allow-any-file lifts the limit on files alone", async (t) => {
  const { ok, fails, secret, secretUrl } = await start(t, ["--allow-any-file"]);
  assert.match(await ok("act", upload(secret)), /secret\.html/);
  assert.match(await fails("navigate", { command: "open", url: secretUrl }), /^blocked: /);
});
