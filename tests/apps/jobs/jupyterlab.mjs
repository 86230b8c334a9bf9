import {
  button,
  click,
  css,
  doubleClick,
  fill,
  keys,
  open,
  press,
  role,
  submit,
  text,
  textbox,
  type,
} from "../steps.mjs";

/** A file's age in the file browser. */
export const changes = [/\b(now|\d+[sm] ago)\b/];
export const expires = [/Saving completed/];

const TOKEN = "?token=open-sesame";
const file = (name) =>
  role("listitem", new RegExp(`^(Name: )?${name}`), {
    css: `.jp-DirListing-item[title^="Name: ${name}"]`,
  });
const menu = (name) => role("menuitem", name);
const IDLE = "Python 3 (ipykernel) | Idle";
const EDITOR = css(".jp-FileEditor .cm-content");

export const jobs = [
  {
    name: "notebook",
    steps: [
      open(`/lab${TOKEN}`, { shows: ["Launcher", "analysis.ipynb"] }),
      doubleClick(file("analysis.ipynb"), { shows: ["twelve", IDLE] }),
      press("Shift+Enter", { shows: ["total 480"] }),
      press("Shift+Enter", { shows: ["slept 1500 ms"] }),
      click(button(/^Run this cell and advance/), { shows: ["batch 1 done", "batch 5 done"] }),
      press("Shift+Enter", { shows: ["invalid literal for int()"] }),
      type(css(".jp-Cell.jp-mod-active .cm-content"), "6 * 1234", { shows: ["1234"] }),
      press("Control+Enter", { shows: ["7404"] }),
      press("Control+s", {
        shows: ["Saving completed"],
        state: [{ file: "analysis.ipynb", holds: "7404" }, true],
      }),
      click(button("Restart the kernel"), { shows: ["Restart Kernel?"] }),
      click(button(/^(Confirm Kernel )?Restart$/), { gone: ["Restart Kernel?"] }),
      click(menu("Edit"), { shows: ["Clear Outputs of All Cells"] }),
      click(text("Clear Outputs of All Cells"), { gone: ["total 480", "batch 5 done"] }),
    ],
  },
  {
    name: "files",
    steps: [
      open("/lab", { shows: ["Password or token"] }),
      submit(textbox("Password or token:"), "open-sesame", { shows: ["Launcher", "todo.txt"] }),
      doubleClick(file("todo.txt"), { shows: ["Count the stock"] }),
      type(EDITOR, "Urgent: ", { shows: ["Urgent:"] }),
      press("Control+s", {
        shows: ["Saving completed"],
        state: [{ file: "todo.txt", holds: "Urgent:" }, true],
      }),
      press("Control+f", { shows: ["Next Match"] }),
      fill(textbox("Find", { css: ".jp-DocumentSearch-input-label textarea" }), "t", {
        shows: [/\/\s*4/],
      }),
      doubleClick(file("data"), { shows: ["sales.csv"], gone: ["handbook.md"] }),
      doubleClick(file("sales.csv"), { shows: ["Delimiter"] }),
      click(button("New Folder"), {
        shows: ["Untitled Folder"],
        state: [{ file: "data/Untitled Folder" }, true],
      }),
      submit(css(".jp-DirListing-editor"), "archive", {
        shows: ["archive"],
        state: [{ file: "data/archive" }, true],
      }),
    ],
  },
  {
    name: "console",
    steps: [
      open(`/lab${TOKEN}`, { shows: ["Launcher", "analysis.ipynb"] }),
      press("Control+Shift+C", { shows: ["New Console"] }),
      type(css(".lm-CommandPalette-input"), "new console", {
        shows: ["new console"],
        gone: ["Log Out"],
      }),
      press("Enter", { shows: ["Select Kernel"] }),
      click(button(/^Select( Kernel)?$/), { shows: ["An enhanced Interactive Python", IDLE] }),
      type(css(".jp-CodeConsole-promptCell .cm-content"), "2 ** 20", { shows: ["2 ** 20"] }),
      press("Shift+Enter", { shows: ["1048576"] }),
      keys("!cat data/sales.csv", { shows: ["sales.csv"] }),
      press("Shift+Enter", { shows: ["Porto,210"] }),
      click(role("tab", /^Running Terminals and Kernels/), {
        shows: ["Console 1", "Shut Down All"],
      }),
      click(button(/^Shut Down All/i), { shows: ["Are you sure"] }),
    ],
  },
];
