// Bundles the pages, serves them on loopback, and drives them with the Node package.

import { basename, join } from "node:path";
import { after } from "node:test";
import { build } from "esbuild";
import { launch } from "../../bindings-node/lib/index.mjs";
import { serve } from "../support/site.mjs";

const { outputFiles } = await build({
  entryPoints: [join(import.meta.dirname, "pages", "*")],
  bundle: true,
  jsx: "automatic",
  define: { "process.env.NODE_ENV": '"production"' },
  outdir: "unwritten",
  write: false,
});
const files = new Map(outputFiles.map(({ path, text }) => [`/${basename(path)}`, text]));

const site = await serve((path) =>
  path.includes(".")
    ? (files.get(path) ?? "")
    : `<!doctype html><link rel=stylesheet href=${path}.css><main></main><script src=${path}.js></script>`,
);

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
