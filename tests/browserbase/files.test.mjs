// Files to and from a remote browser. Its Chromium runs where the caller's folder is not to be seen.

import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import {
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  truncateSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { test } from "node:test";
import Browserbase from "@browserbasehq/sdk";
import { serve } from "../support/site.mjs";
import { KEY } from "./stand-in.mjs";
import { setUp } from "./user.mjs";

const BYTES = randomBytes(5_000_001);
const PAGE = `<input id=many type=file multiple onchange="send(files)">
  <input id=folder type=file webkitdirectory onchange="send(files)">
  <button id=picker onclick="showOpenFilePicker().then(async ([it]) => send([await it.getFile()]))">Open</button>
  <div id=zone ondragover="return false" ondrop="send(event.dataTransfer.files); return false">Drop</div>
  <a id=bill href=/bill.bin download>Bill</a>
  <script>
    function send(files) {
      const body = new FormData();
      for (const file of files) body.append(file.name + " " + file.webkitRelativePath, file);
      window.sent = fetch("/post", { method: "POST", body }).then(() => true);
    }
  </script>`;

async function onPage(t) {
  const folder = mkdtempSync(join(tmpdir(), "caller-"));
  const remote = await setUp(t, { hiddenFolder: folder });
  const posts = [];
  const site = await serve(async (path, request) => {
    if (path === "/bill.bin") return BYTES;
    if (path !== "/post") return PAGE;
    posts.push(await new Response(await buffer(request), { headers: request.headers }).formData());
    return "";
  });
  t.after(() => [site.close(), rmSync(folder, { recursive: true })]);
  await remote.tabhand("--remote", "--downloads", join(folder, "in"), "open", site.url);
  return { ...remote, posts, at: (name) => join(folder, name) };
}

test("an uploaded file arrives whole, however the page asks for it", async (t) => {
  const { tabhand, posts, at } = await onPage(t);
  mkdirSync(at("docs/old"), { recursive: true });
  // The remote machine has another report.txt of this size at this path.
  const files = {
    "Zoë.pdf": BYTES,
    "empty.csv": "",
    "report.txt": "my own!\n",
    "docs/old/b.txt": "two",
  };
  for (const [name, content] of Object.entries(files)) writeFileSync(at(name), content);
  const hourAgo = Date.now() / 1000 - 3600;
  utimesSync(at("report.txt"), hourAgo, hourAgo);

  const upload = async (target, ...names) => {
    const result = await tabhand("upload", target, ...names.map(at));
    assert.equal(result.via, "script", JSON.stringify(result));
    await tabhand("eval", "sent");
    const describe = async ([seenAs, file]) => {
      const whole = Buffer.from(await file.arrayBuffer()).equals(Buffer.from(files[file.name]));
      return [seenAs, file.type, whole];
    };
    return Promise.all([...posts.pop()].map(describe));
  };
  assert.deepEqual(await upload("#many", "Zoë.pdf", "empty.csv"), [
    ["Zoë.pdf ", "application/pdf", true],
    ["empty.csv ", "text/csv", true],
  ]);
  assert.deepEqual(await upload("#folder", "docs"), [["b.txt docs/old/b.txt", "text/plain", true]]);
  for (const target of ["#many", "#picker", "#zone"]) {
    assert.deepEqual(await upload(target, "report.txt"), [["report.txt ", "text/plain", true]]);
  }
  const getter = "Object.getOwnPropertyDescriptor(DragEvent.prototype, 'dataTransfer').get + ''";
  assert.match((await tabhand("eval", getter)).result, /native code/);

  truncateSync(at("empty.csv"), (100 << 20) + 1);
  assert.equal((await tabhand("upload", "#many", at("empty.csv"))).code, "limit_exceeded");
  assert.equal((await tabhand("upload", "#zone", at("docs"))).code, "unsupported");
});

test("a download reaches the caller, late or by the SDK's route, or the result says why not", async (t) => {
  const { tabhand, service, at } = await onPage(t);
  const arrived = ({ events }, name) => {
    const { path, size } = events.find((it) => it.type === "download" && it.state === "completed");
    assert.deepEqual([path, size], [at(`in/${name}`), BYTES.length]);
    assert.ok(readFileSync(path).equals(BYTES));
  };
  arrived(await tabhand("click", "#bill", "--settle", "30000"), "bill.bin");

  service.fail("downloads", "ignore", 1000);
  const early = await tabhand("click", "#bill", "--settle", "1000");
  assert.deepEqual([early.settled, early.pending.map((it) => it.type)], [false, ["download"]]);
  service.mend();
  arrived(await tabhand("wait", "settled"), "bill (1).bin");

  service.fail("downloads", { status: 404 }, 1000);
  arrived(await tabhand("click", "#bill", "--settle", "30000"), "bill (2).bin");
  const { sessions } = new Browserbase({ apiKey: KEY, baseURL: service.url });
  const archive = await sessions.downloads.list((await tabhand("status")).browserId);
  assert.equal(Buffer.from(await archive.arrayBuffer()).toString("latin1", 0, 2), "PK");
  const [ours, theirs] = service.requests.filter((it) => it.step === "archive").slice(-2);
  assert.deepEqual([ours.id, ours.accept], [theirs.id, theirs.accept]);

  service.fail("archive", { status: 403 });
  const { text } = await tabhand("click", "#bill", "--settle", "30000");
  assert.match(text, /"bill.bin" stays where the browser put it: .*403/);
  assert.equal(readdirSync(at("in")).length, 3);
});
