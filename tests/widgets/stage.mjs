// Drives the pages with the Node package.

import { after } from "node:test";
import { launch } from "../../bindings-node/lib/index.mjs";
import { serveWidgets } from "./site.mjs";

const site = await serveWidgets();

export const browser = await launch({ allowHosts: ["127.0.0.1"] });
after(async () => {
  await browser.close();
  site.close();
});

/** Opens a page and gives its snapshot's text. */
export async function open(page) {
  return (await browser.open(`${site.url}/${page}`)).text;
}

/** What the application itself holds. */
export async function state() {
  return (await browser.eval("window.state")).result;
}

export function role(kind, name) {
  return `role=${kind}[name="${name}"]`;
}
