// Serves one of ../pages with its library, and a small back end that takes a moment to answer.

import { join } from "node:path";
import { json } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { build } from "esbuild";
import { files, serve } from "../../support/site.mjs";

const LATENCY_MS = 200;
const APPS = join(import.meta.dirname, "..");
const SHELL = `<!doctype html><html lang=en><title>Back office</title><link rel=icon href=data:,>
<body style="font-family: sans-serif; margin: 16px"><main></main><script src=/page.js></script>`;
const bundles = new Map();

/**
 * `PUT /store/KEY` keeps a JSON value, and `GET` gives it back, or null. A question is an expression
 * for the page, or `{ stored, holds }`: whether the value kept under that key has that text.
 */
export async function startPages(page) {
  if (!bundles.has(page)) bundles.set(page, bundle(page));
  const script = await bundles.get(page);
  const library = files(join(APPS, "node_modules"));
  const store = new Map();
  const { url, close } = await serve(async (path, request) => {
    if (path === "/") return SHELL;
    if (path === "/page.js") return script;
    if (!path.startsWith("/store/")) return library(path);
    const key = path.slice("/store/".length);
    if (request.method === "PUT") store.set(key, await json(request));
    await sleep(LATENCY_MS);
    return JSON.stringify(store.get(key) ?? null);
  });
  const ask = (question, tab) =>
    typeof question === "string"
      ? tab.evaluate(question)
      : JSON.stringify(store.get(question.stored) ?? null).includes(question.holds);
  return { url, ask, close };
}

async function bundle(page) {
  const { outputFiles } = await build({
    entryPoints: [join(APPS, "pages", page)],
    bundle: true,
    minify: true,
    jsx: "automatic",
    define: { "process.env.NODE_ENV": '"production"' },
    write: false,
  });
  return outputFiles[0].text;
}
