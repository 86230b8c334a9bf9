// The page server of the JavaScript tests and benchmarks. `site.d.mts` describes its functions.

import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";

const HTML = "text/html; charset=utf-8";
const TYPES = {
  "": HTML,
  ".html": HTML,
  ".css": "text/css",
  ".js": "text/javascript",
  ".mjs": "text/javascript",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

export async function serve(answer) {
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url, "http://localhost");
    const type = TYPES[extname(pathname)];
    if (type) response.setHeader("content-type", type);
    const body = await answer(pathname, request, response);
    if (body === undefined) response.statusCode = 404;
    response.end(body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const close = () => server.close().closeAllConnections();
  return { url: `http://127.0.0.1:${server.address().port}`, server, close };
}

export function files(folder) {
  return (path) => readFile(join(folder, path.replace(/\/$/, "/index.html"))).catch(() => {});
}
