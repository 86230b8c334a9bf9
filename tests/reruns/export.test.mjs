// Exported runs, each under its real runner, by what the server heard.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { text as readAll } from "node:stream/consumers";
import { test } from "node:test";
import * as library from "../../bindings-node/lib/index.mjs";
import { serve } from "../support/site.mjs";
import { DEEDS, recordJob, startShop } from "./shop.mjs";
import { FORMATS, startStage } from "./stage.mjs";

const NASTY = `-a "b" 'c' \\ \` $(touch x) \${y} {{z}} */ """ \u2028 \u001b[0m é`;
const LABEL = `Say "it" 'now' \\ $(no) */`;
const DEED = (what) => `fetch('/', { method: 'POST', body: ${what} })`;

function pages(other) {
  const label = LABEL.replaceAll('"', "&quot;");
  return {
    "/": `<h1>Desk</h1><p id=out></p>
      <input aria-label="${label}" onchange="${DEED("value")}">
      <input type=password aria-label=Password onchange="${DEED("value")}">
      <button onclick="if (confirm('Sure?')) out.textContent = 'Hello ' + prompt('Who?'); ${DEED("out.textContent")}">Ask</button>
      <button onclick="out.textContent = 'Kept ' + !confirm('Drop?'); ${DEED("out.textContent")}">Drop</button>
      <label>Scan <input type=file onchange="files[0].text().then((it) => ${DEED("it")})"></label>
      <input type=file hidden id=picker onchange="out.textContent = 'Got ' + files[0].name; ${DEED("'picked'")}">
      <button onclick="picker.click()">Pick</button>
      <a href=/report>Report</a> <a href=/help target=_blank>Help</a>
      <iframe title=Card src="${other}/card"></iframe>`,
    "/card": `<button onclick="textContent = 'Paid'; ${DEED("'framed'")}">Pay</button>`,
    "/help": `<h1>Help</h1><button onclick="textContent = 'Thanks'; ${DEED("'tabbed'")}">Useful</button>`,
  };
}

test("dialogs, tabs, frames, uploads, downloads and any text rerun and export", async (t) => {
  const stage = startStage();
  let heard = [];
  const site = await serve(async (path, request, response) => {
    if (request.method === "POST") heard.push(await readAll(request));
    if (path !== "/report") return pages(site.url.replace("127.0.0.1", "localhost"))[path];
    heard.push("downloaded");
    response.setHeader("content-disposition", `attachment; filename=report-${Date.now()}.csv`);
    return "a,b";
  });
  t.after(() => Promise.all([stage.close(), site.close()]));
  writeFileSync(join(stage.cwd, "my scan.txt"), "scanned");
  for (const words of [
    ["record", "start", "run", "--instruction", `coding: x ${NASTY}\nexit 1`],
    ["open", site.url],
    ["fill", "--press-enter", "--", "input:first-of-type[aria-label^=Say]", NASTY],
    ["fill", "[type=password]", "hunter2!", "--press-enter"],
    ["click", "text=Ask"],
    ["dialog", "accept"],
    ["dialog", "accept", "Ada"],
    ["click", "text=Drop"],
    ["dialog", "dismiss"],
    ["upload", "label input", "my scan.txt"],
    ["upload", "text=Pick", "my scan.txt"],
    ["click", "text=Report"],
    ["click", "text=Pay"],
    ["click", 'role=link[name="Help"]'],
    ["tab", "switch", "1"],
    ["click", "text=Useful"],
    ["tab", "close"],
    ["click", "text=Drop"],
    ["dialog", "accept"],
    ["record", "stop"],
  ]) {
    await stage.tabhand(...words);
  }
  const deeds = heard;
  assert.deepEqual([deeds.length, deeds[0]], [10, NASTY]);

  await t.test("rerun, in a session with a tab of its own", async () => {
    heard = [];
    await stage.tabhand("tab", "new");
    const { code, text } = await stage.rerun("run", "--set=Password=hunter2!");
    assert.deepEqual([code, heard], [0, deeds], text);
    await stage.close();
  });
  for (const format of FORMATS) {
    await t.test(format, async () => {
      heard = [];
      const variables = () => ({ PASSWORD: "hunter2!" });
      const { code, text, source } = await stage.runExport("run", format, { variables });
      assert.deepEqual([code, heard], [0, deeds], `${source}\n${text}`);
      assert.ok(!["hunter2", "\u001b", "\u2028"].some((it) => source.includes(it)));
    });
  }
});

// Values that a script gave, a box known only by its label, and a dialog that is slow to take keys.
const UNWRITTEN = `<h1>Stock</h1><ul id=list></ul><div id=cards></div>
  <button onclick="swatches.hidden = false">Colours</button>
  <div id=swatches hidden><div aria-label="Deep red" onclick="" style="width: 20px; height: 20px; background: red"></div></div>
  <button onclick="box.hidden = false; setTimeout(() => box.focus(), 900)">Edit</button>
  <div id=box role=dialog aria-label=Editor tabindex=-1 hidden onkeydown="hidden = true; ${DEED("event.key")}">Editing</div>
  <script>
    function add(box, tag, town) {
      const item = box.appendChild(document.createElement(tag));
      item.innerHTML = "<input aria-label=Town><button>Drop</button>";
      item.firstChild.value = town;
      item.lastChild.onclick = () => (item.remove(), ${DEED("town")});
    }
    for (const town of ["Lima", "Rome", "Oslo"]) add(list, "li", town), add(cards, "div", "Old " + town[0]);
  </script>`;

test("an export finds what a page's markup doesn't say", async (t) => {
  const stage = startStage();
  let [heard, page] = [[], UNWRITTEN];
  const site = await serve(async (_path, request) => {
    if (request.method === "POST") heard.push(await readAll(request));
    return page;
  });
  t.after(() => Promise.all([stage.close(), site.close()]));
  for (const words of [
    ["record", "start", "run"],
    ["open", site.url],
    ["click", 'role=listitem[has-text="Rome"] >> role=button'],
    ["click", "#cards > :nth-child(2) button"],
    ["click", "text=Colours"],
    ["click", "text=Edit"],
    ["wait", "selector", "#box:focus"],
    ["press", "Escape"],
    ["record", "stop"],
  ]) {
    await stage.tabhand(...words);
  }
  const deeds = ["Rome", "Old R", "Escape"];
  assert.deepEqual(heard, deeds);
  page = UNWRITTEN.replace('"Lima", "Rome", "Oslo"', '"Oslo", "Lima", "Rome"');
  for (const format of ["playwright", "pytest", "sh"]) {
    heard = [];
    const { code, text, source } = await stage.runExport("run", format);
    assert.deepEqual([code, heard], [0, deeds], `${source}\n${text}`);
    assert.match(source, /Deep red/);
  }
});

test("an export holds on a changed page, and fails on a broken one", async (t) => {
  const [stage, shop] = [startStage(), await startShop("cards")];
  t.after(() => Promise.all([stage.close(), shop.close()]));
  await recordJob(stage, shop, "cards");
  shop.look.layout = "table";
  await recordJob(stage, shop, "table");
  const play = async (layout, format, look) => {
    Object.assign(shop, { look: { layout, ...look }, heard: [] });
    const { code, text, source } = await stage.runExport(layout, format);
    return { code, source, told: `${source}\n${text}` };
  };
  for (const [layout, format] of [
    ["cards", "playwright"],
    ["cards", "sh"],
    ["table", "pytest"],
  ]) {
    const { code, told } = await play(layout, format, { seed: 4 });
    assert.deepEqual([code, shop.heard], [0, DEEDS], told);
  }
  const { code, told, source } = await play("table", "playwright", { fault: "wrong total" });
  assert.deepEqual([code, shop.heard], [1, DEEDS.slice(0, 2)], told);
  const locator = /getByRole\("row"\)\.filter\(.*"Lima".*\.getByRole\("button", \{ name: "Delete"/;
  assert.match(source, locator);

  await t.test("the library reruns and exports too", async () => {
    shop.look = { layout: "table" };
    const run = join(stage.cwd, "table");
    assert.equal(library.exportRun(run, { to: "playwright" }).code, source);
    const browser = await library.launch();
    t.after(() => browser.close());
    assert.equal((await browser.rerun(run, { set: "Name=Bo" })).passed, true);
    assert.equal(shop.heard.at(-1), "save Bo l true");
  });
});
