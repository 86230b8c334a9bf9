// The suite with a model from the AI SDK. Serve `site/` on port 8000, then:
//
//   npm install tabhand ai
//   node ai-sdk.mjs openai/MODEL

import { generateText, stepCountIs } from "ai";
import { runSuite } from "tabhand";
import { tools } from "tabhand/ai";

/** @param {import("ai").LanguageModel} model */
export function evaluate(model, tasks = "tasks.jsonl") {
  return runSuite({
    tasks,
    maxSteps: 30,
    async agent(browser, task, { signal }) {
      const { text } = await generateText({
        model,
        tools: tools(browser),
        stopWhen: stepCountIs(40),
        abortSignal: signal,
        prompt: `${task.instruction}\n\nThe browser shows:\n${(await browser.snapshot()).text}`,
      });
      return text;
    },
    onTrial: ({ id, explanation }) => console.log(`${id}: ${explanation}`),
  });
}

if (process.argv[1] === import.meta.filename) {
  const { summary, out } = await evaluate(process.argv[2]);
  console.log(`pass rate ${summary.passRate}; see ${out}/report.html`);
}
