// Suites, isolated browsers and tools in Node.

import assert from "node:assert/strict";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { compareSuites, launch, runSuite, Session, tools } from "tabhand";
import { ROOT, scratch, serveFolder } from "./stage.mjs";

const initUrl = await serveFolder(join(ROOT, "examples/suite/site"));
const checks = [{ textPresent: "In the basket: 1" }];
const task = (id) => ({ id, instruction: "Add Assam", initUrl, checks });
const ADD = "role=row[has-text=Assam] >> text=Add";

test("an agent's throw, hang or loop is its trial's ending, and the suite resumes", async () => {
  const [told, briefs, stopped] = [[], [], []];
  const options = {
    tasks: ["fine", "throw", "hang", "loop"].map(task),
    out: scratch(),
    taskTimeout: 8,
    maxSteps: 3,
    onTrial: ({ id }) => told.push(id),
    async agent(browser, brief, { signal }) {
      briefs.push(brief);
      await browser.click(ADD);
      await assert.rejects(browser.recordStop(), { code: "blocked" });
      if (brief.id === "throw") throw new Error("out of luck");
      if (brief.id === "hang") await once(signal, "abort").then(() => stopped.push(brief.id));
      while (brief.id === "loop") await browser.snapshot();
      await browser.close();
      return { added: 1 };
    },
  };
  const { summary, verdicts, out } = await runSuite(options);
  const endings = verdicts.map((it) => it.effort.ending);
  assert.deepEqual(endings, ["completed", "crashed", "timed_out", "step_limit"]);
  assert.deepEqual([summary.passRate, told.length, stopped], [0.25, 4, ["hang"]]);
  assert.match(verdicts[1].explanation, /out of luck/);
  assert.deepEqual(Object.keys(briefs[0]), ["id", "instruction", "initUrl", "trial"]);
  assert.ok(existsSync(join(out, "report.html")));

  const again = await runSuite(options);
  assert.deepEqual([again.summary, briefs.length], [summary, 4]);
  assert.equal(compareSuites(verdicts, again.verdicts).pValue, 1);
});

test("a judge that fails is asked again once, and the trial is then ungraded", async () => {
  let asked = 0;
  const judge = () => Promise.reject(new Error(`down ${++asked}`));
  const tasks = [{ instruction: "Name a tea", initUrl }];
  const { verdicts } = await runSuite({ tasks, out: scratch(), agent: () => "Assam", judge });
  assert.deepEqual([verdicts[0].status, verdicts[0].failureClass], ["ungraded", "judge"]);
  assert.ok(asked >= 2);
});

test("a signal stops a suite, and bad options are named", async () => {
  const controller = new AbortController();
  const agent = (_, __, { signal }) => Promise.all([once(signal, "abort"), controller.abort()]);
  const options = { tasks: [task("a")], out: scratch(), agent };
  await assert.rejects(runSuite({ ...options, signal: controller.signal }), { name: "AbortError" });
  await assert.rejects(runSuite({ ...options, trails: 2 }), /trails/);
  await assert.rejects(runSuite({ ...options, tasks: [task("a"), task("a")] }), /line 2/);
});

test("tools drive an isolated browser, and give a model their failures", async (t) => {
  for (const first of [await launch(), new Session()]) {
    t.after(() => first.close());
    const browser = await first.isolated();
    const byName = Object.fromEntries(tools(browser).map((tool) => [tool.name, tool]));
    assert.equal(byName.act.inputSchema.type, "object");
    await byName.navigate.execute({ command: "open", url: initUrl });
    assert.match((await byName.act.execute({ command: "click", selector: ADD })).text, /Added/);
    assert.equal((await byName.screenshot.execute({})).images.length, 1);
    const refused = await byName.navigate.execute({ command: "open", url: "file:///" });
    assert.deepEqual([refused.isError, /blocked/.test(refused.text)], [true, true]);

    await browser.close();
    await first.open(initUrl);
    assert.equal((await first.eval("localStorage.length")).result, 0);
  }
});
