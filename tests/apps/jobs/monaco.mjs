import { button, click, css, fill, keys, open, press, role, textbox, type } from "../steps.mjs";

const start = open("/", { shows: ["config.json: line 1 of 1", "No problems"] });
const editor = textbox(/^Editor content/, { css: "textarea.inputarea" });
const holds = (text) => [`editor.getValue().includes(${JSON.stringify(text)})`, true];
const stored = (file, text) => [{ stored: file, holds: text }, true];

export const jobs = [
  {
    name: "json",
    steps: [
      start,
      click(button("Format"), { shows: ["of 8"], state: holds('"port": 8000') }),
      keys("oops", { shows: ["Line 1: Expected a JSON object"] }),
      press("Control+z", { shows: ["No problems"] }),
      press("Control+f", { shows: ["Find", "No results"] }),
      fill(textbox("Find"), "port", { shows: ["1 of 2"] }),
      press("Enter", { shows: ["2 of 2"] }),
      click(button("Toggle Replace"), { shows: ["Replace All"] }),
      fill(textbox("Replace"), "host", { shows: ["host"] }),
      click(button(/^Replace All/), { shows: ["No results"], state: holds('"host": 8000') }),
      click(button("Save"), {
        shows: ["Saved config.json"],
        state: stored("config.json", "hosto"),
      }),
      fill(editor, "[1, 2]", {
        shows: ["[1, 2]"],
        state: ["editor.getValue()", "[1, 2]"],
        fault: "editor with a hidden textarea",
      }),
    ],
  },
  {
    name: "typescript",
    steps: [
      start,
      click(button("total.ts"), { shows: ["total.ts: line 1 of 3", "is not assignable to type"] }),
      press("F8", { shows: ["1 of 1 problem"] }),
      press("Escape", { gone: ["1 of 1 problem"] }),
      press("Control+End", { shows: ["line 3 of 3"] }),
      keys("prices.rev", { shows: ["reverse"] }),
      press("Tab", { shows: ["column 15"], state: holds("prices.reverse") }),
      keys("(1", { shows: ["Expected 0 arguments"] }),
      press("Control+/", { gone: ["Expected 0 arguments"], state: holds("// prices") }),
      press("Control+s", {
        shows: ["Saved total.ts"],
        state: stored("total.ts", "// prices.reverse"),
      }),
    ],
  },
  {
    name: "commands",
    steps: [
      start,
      click(button("theme.css"), { shows: ["theme.css: line 1 of 4"] }),
      press("Control+g", { shows: ["Type a line number between 1 and 4"] }),
      type(css(".quick-input-box input"), "2", { shows: ["Go to line 2"] }),
      press("Enter", { shows: ["line 2 of 4"] }),
      click(button("Commands"), { shows: ["Add Cursor Above"] }),
      type(css(".quick-input-box input"), "delete line", {
        shows: ["Delete Line"],
        gone: ["Add Cursor Above"],
      }),
      click(role("option", /^Delete Line/), {
        shows: ["of 3", "Do not use empty rulesets"],
        state: ["editor.getValue()", "main {\n}\n"],
      }),
      press("Control+z", { shows: ["of 4", "No problems"] }),
      click(button("Save"), { shows: ["Saved theme.css"], state: stored("theme.css", "navy") }),
      click(button("total.ts"), {
        shows: ["const prices = [120, 210]"],
        fault: "editor with a hidden textarea",
      }),
    ],
  },
];
