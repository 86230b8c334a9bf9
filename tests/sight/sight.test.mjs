// The oracle of `oracle.mjs` on seeded pages and on the widgets, and the proof that it can fail.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { serve } from "../support/site.mjs";
import { serveWidgets } from "../widgets/site.mjs";
import { generatedPage } from "./generated-page.mjs";
import { openStage } from "./stage.mjs";

const SEEDS = Number(process.env.SIGHT_SEEDS ?? 12);
const PLAIN = `<!doctype html><p>Alpha</p><p>Beta</p><p>Twice</p><p>Twice</p><canvas></canvas>
  <p style=opacity:0>Faded</p><iframe></iframe>
  <script>document.querySelector("iframe").src = "//localhost:" + location.port + "/far"</script>`;
const PAGES = { "/plain": PLAIN, "/far": "<p>Elsewhere</p>" };

const site = await serve((path) => PAGES[path] ?? generatedPage(Number(path.slice(1)) || 1));
const widgets = await serveWidgets();
const { tabhand, check, close } = await openStage();
after(async () => {
  await close();
  site.close();
  widgets.close();
});

test("the oracle finds what is lost, invented, out of order or passed over in silence", async () => {
  await tabhand("open", `${site.url}/plain`, "--wait", "load");
  assert.deepEqual(await check(), []);
  const without = (name) => (nodes) =>
    nodes.toSpliced(
      nodes.findIndex((it) => it.name === name),
      1,
    );
  for (const name of ["Beta", "Twice", "Elsewhere"]) {
    assert.deepEqual(await check(without(name)), [`lost: "${name}"`]);
  }
  for (const name of ["Faded", "Gamma"]) {
    const added = (nodes) => [...nodes, { role: "paragraph", name }];
    assert.deepEqual(await check(added), [`invented: paragraph "${name}"`]);
  }
  assert.deepEqual(await check(([a, b, ...rest]) => [b, a, ...rest]), [
    'out of order: "Beta" before "Alpha"',
  ]);
  assert.match(
    (await check((nodes) => nodes.map((it) => ({ ...it, states: [] })))).join(),
    /canvas/,
  );
});

for (let seed = 1; seed <= SEEDS; seed++) {
  test(`generated page ${seed}`, async () => {
    await tabhand("open", `${site.url}/${seed}`, "--wait", "load");
    assert.deepEqual(await check(), []);
    const reveal = `for (const it of document.querySelectorAll(".fade, .shut, .slid, .on, .first"))
      it.classList.remove("fade", "shut", "slid", "on", "first")`;
    await tabhand("eval", reveal);
    assert.deepEqual(await check(), []);
  });
}

const TOURS = {
  form: [],
  booking: [
    ["click", 'role=textbox[name="Day"]'],
    ["press", "Escape"],
    ["click", 'role=combobox[name="Extras"]'],
    ["press", "Escape"],
    ["click", "text=Choose a room"],
    ["click", 'role=combobox[name="Room"]'],
  ],
  shoelace: [
    ["click", 'role=combobox[name="Size"]'],
    ["press", "Escape"],
    ["click", 'role=button[name="Order"]'],
  ],
  editor: [["fill", ".ql-editor", "one\ntwo"]],
  lists: [["scroll", "down", 'role=list[name="Rows"]', "--by", "3000"]],
};
for (const [page, tour] of Object.entries(TOURS)) {
  test(`the widgets of ${page}`, async () => {
    for (const step of [["open", `${widgets.url}/${page}`, "--wait", "load"], ...tour]) {
      await tabhand(...step);
      assert.deepEqual(await check(), [], `after ${step.join(" ")}`);
    }
  });
}
