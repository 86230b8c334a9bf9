// Runs the popup's commands on a tab. A tab stays attached, so that its refs and diffs carry over.

import { connect, debuggerTransport, init, TabhandError } from "./tabhand/wasm-manual.mjs";

/** @type {Map<number, import("tabhand/wasm").Browser>} */
const browsers = new Map();

/** @param {{ tabId: number, command: string, params?: Record<string, unknown> }} request */
async function run({ tabId, command, params }) {
  await init();
  let browser = browsers.get(tabId);
  if (command === "release") {
    browsers.delete(tabId);
    await browser?.close();
    return { text: "The tab is yours again." };
  }
  browser ??= await connect(await debuggerTransport(tabId));
  browsers.set(tabId, browser);
  return browser.run(command, params);
}

chrome.runtime.onMessage.addListener((request, _sender, respond) => {
  run(request).then(respond, (error) => {
    respond(error instanceof TabhandError ? error.toJSON() : { error: String(error), hint: "" });
  });
  return true;
});

// The user cancelled from Chrome's warning bar, or closed the tab.
chrome.debugger.onDetach.addListener(({ tabId = -1 }) => {
  void browsers.get(tabId)?.close();
  browsers.delete(tabId);
});
