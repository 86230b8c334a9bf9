// @playwright/mcp at its defaults, its wait after each action included: an action, then a snapshot.

import { peer } from "../../bench/dist/places.js";
import { mcpServer } from "../../bench/dist/surfaces/programs.js";

const CALLS = {
  open: (_, url) => [["browser_navigate", { url }]],
  press: (_, key) => [["browser_press_key", { key }]],
  click: (target) => [["browser_click", { target }]],
  doubleClick: (target) => [["browser_click", { target, doubleClick: true }]],
  hover: (target) => [["browser_hover", { target }]],
  fill: (target, text) => [["browser_type", { target, text }]],
  submit: (target, text) => [["browser_type", { target, text, submit: true }]],
  type: (target, text) => [["browser_type", { target, text, slowly: true }]],
  keys: (_, text) => [...text].map((key) => ["browser_press_key", { key }]),
  select: (target, option) => [["browser_select_option", { target, values: [option] }]],
  scroll: (target, deltaY) => [
    ...CALLS.hover(target),
    ["browser_mouse_wheel", { deltaX: 0, deltaY }],
  ],
};

export async function start({ port, place }) {
  // `--caps vision` only adds tools, the mouse wheel among them.
  const options = ["--cdp-endpoint", `http://127.0.0.1:${port}`, "--caps", "vision"];
  const server = await mcpServer(
    process.execPath,
    [peer("@playwright/mcp/cli.js"), ...options],
    place,
  );
  const snapshot = () => server.call("browser_snapshot");
  await snapshot();
  return {
    async act(verb, target, value) {
      const told = [];
      for (const call of CALLS[verb](target, value)) told.push(await server.call(...call));
      return [...told, await snapshot()].join("\n");
    },
    // The code that it ran repeats the action's own words.
    interpret: (text) => ({
      shown: text.replace(/```js\n.*?```/gs, ""),
      flagged: false,
      unchanged: false,
    }),
    snapshot,
    ref: /(?<=\[ref=)\w+/,
    close: server.close,
  };
}
