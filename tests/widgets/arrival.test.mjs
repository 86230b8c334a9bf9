// After each action that succeeds, the element that was meant has had a trusted event. The page
// finds that element by CSS, through shadow roots at each `>>>`, with no help from tabhand.

import assert from "node:assert/strict";
import { test } from "node:test";
import { browser, open, role } from "./stage.mjs";

/** For each page: the element, its event, and the action. */
const STEPS = {
  form: [
    ["[aria-label=name]", "input", "fill", role("textbox", "name"), "Zoë"],
    ["[aria-label=phone]", "keyup", "fill", role("textbox", "phone"), "555"],
    ["[aria-label=phone]", "keydown", "press", "1"],
    ["[type=range]", "change", "fill", role("slider", "seats"), "7"],
    ["[type=range]", "pointerup", "fill", role("slider", "seats"), "2"],
    ["select", "change", "select", role("combobox", "plan"), "Team"],
    ["[type=checkbox]", "change", "check", role("checkbox", "news")],
    ["button", "pointermove", "hover", role("button", "Send")],
    ["button", "click", "click", role("button", "Send")],
  ],
  booking: [
    ["[aria-label=Extras]", "input", "select", role("combobox", "Extras"), "Park"],
    ["#day", "input", "fill", role("textbox", "Day"), "03/04/2032"],
  ],
  shoelace: [
    ["sl-input >>> input", "input", "fill", role("textbox", "Name"), "Ada"],
    ["sl-input >>> input", "input", "type", "m"],
    ["sl-option[value=Large]", "mouseup", "select", role("combobox", "Size"), "Large"],
    ["sl-radio[value=deep]", "click", "check", role("radio", "Deep")],
    ["sl-checkbox >>> input", "change", "check", role("checkbox", "Gift")],
  ],
  editor: [[".ql-editor", "beforeinput", "fill", ".ql-editor", "one"]],
  lists: [["[role=list]", "wheel", "scroll", "down", role("list", "Rows")]],
};

function listen(path, type) {
  let element = document;
  for (const css of path.split(">>>")) element = (element.shadowRoot ?? element).querySelector(css);
  const heard = [];
  element.addEventListener(type, (event) => heard.push(event.isTrusted), true);
  window.heard = heard;
}

for (const [page, steps] of Object.entries(STEPS)) {
  test(`input arrives on the ${page} page`, async () => {
    await open(page);
    for (const [path, type, command, ...args] of steps) {
      await browser.eval(`(${listen})(${JSON.stringify(path)}, ${JSON.stringify(type)})`);
      await browser[command](...args);
      const { result } = await browser.eval("window.heard");
      assert.ok(result.includes(true), `${command} ${args} gave ${path} no trusted ${type}`);
    }
  });
}
