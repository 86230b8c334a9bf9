// Bundles the pages, serves them on loopback, and drives them with the Node package.

import { once } from "node:events";
import { createServer } from "node:http";
import { basename, join } from "node:path";
import { after } from "node:test";
import { build } from "esbuild";
import { launch } from "../../bindings-node/lib/index.mjs";

const { outputFiles } = await build({
  entryPoints: ["form.jsx", "booking.jsx", "lists.jsx", "shoelace.js", "editor.js"].map((page) =>
    join(import.meta.dirname, "pages", page),
  ),
  bundle: true,
  jsx: "automatic",
  define: { "process.env.NODE_ENV": '"production"' },
  outdir: "unwritten",
  write: false,
});
const files = new Map(outputFiles.map(({ path, text }) => [`/${basename(path)}`, text]));

const server = createServer(({ url }, response) => {
  const type = url.match(/\.(js|css)$/)?.[1].replace("js", "javascript") ?? "html";
  const page = `<!doctype html><link rel=stylesheet href=${url}.css><main></main><script src=${url}.js></script>`;
  response.writeHead(200, { "content-type": `text/${type}; charset=utf-8` });
  response.end(type === "html" ? page : files.get(url));
});
await once(server.listen(0, "127.0.0.1"), "listening");

export const browser = await launch({ allowHosts: ["127.0.0.1"] });
after(async () => {
  await browser.close();
  server.close().closeAllConnections();
});

/** Opens a page and gives its snapshot's text. */
export async function open(page) {
  return (await browser.open(`http://127.0.0.1:${server.address().port}/${page}`)).text;
}

/** What the application itself holds. */
export async function state() {
  return (await browser.eval("window.state")).result;
}

export function role(kind, name) {
  return `role=${kind}[name="${name}"]`;
}
