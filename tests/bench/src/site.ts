// The pages, on loopback. Each has a probe: a socket over which the runner asks the page itself, so
// that no verdict depends on the tool under test.

import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { extname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { type WebSocket, WebSocketServer } from "ws";
import { ROOT, rustDocs } from "./places.js";

export const PAGES = {
  bakeoff: "/bakeoff.html",
  book: "/book/ch04-01-what-is-ownership.html",
  medium: "/std/index.html",
  large: "/std/vec/struct.Vec.html",
};

const TYPES: Record<string, string> = {
  ".html": "text/html; charset=utf-8",
  ".css": "text/css",
  ".js": "text/javascript",
  ".svg": "image/svg+xml",
};
const PROBE = `<script>
  addEventListener("pageshow", () => {
    const probe = new WebSocket("ws://" + location.host + location.search);
    probe.onmessage = async ({ data }) => probe.send(JSON.stringify([await (0, eval)(data)]));
    addEventListener("pagehide", () => probe.close(), { once: true });
  });
</script>`;
const PATIENCE = 30_000;

export class Site {
  readonly #docs = rustDocs();
  /** The open page for each `key` in an address. */
  readonly #probes = new Map<string, WebSocket>();
  readonly #server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url ?? "", "http://localhost");
    const own = pathname === PAGES.bakeoff;
    const file = own ? join(ROOT, "cli/src/bakeoff/page.html") : join(this.#docs, pathname);
    const body = await readFile(file).catch(() => null);
    const type = TYPES[extname(file)] ?? "application/octet-stream";
    response.writeHead(body ? 200 : 404, { "content-type": type });
    response.end(body && type.includes("html") ? body + PROBE : body);
  });

  static async start(): Promise<Site> {
    const site = new Site();
    new WebSocketServer({ server: site.#server }).on("connection", (socket, request) => {
      const key = new URL(request.url ?? "", "http://localhost").searchParams.get("key") ?? "";
      site.#probes.set(key, socket);
    });
    await once(site.#server.listen(0, "127.0.0.1"), "listening");
    return site;
  }

  url(page: keyof typeof PAGES, key: string): string {
    const { port } = this.#server.address() as AddressInfo;
    return `http://127.0.0.1:${port}${PAGES[page]}?key=${key}`;
  }

  /** Evaluates `code` in the page that has this key, once one has loaded. */
  async ask<T>(key: string, code: string, patience = PATIENCE): Promise<T> {
    const signal = AbortSignal.timeout(patience);
    for (; !signal.aborted; await sleep(5)) {
      const probe = this.#probes.get(key);
      if (!probe || probe.readyState !== probe.OPEN) continue;
      const answer = await new Promise<[T] | null>((done) => {
        probe.removeAllListeners("message").removeAllListeners("close");
        probe.on("message", (data) => done(JSON.parse(String(data)))).on("close", () => done(null));
        signal.addEventListener("abort", () => done(null));
        probe.send(code);
      });
      if (answer) return answer[0];
    }
    throw new Error("the page is not there");
  }

  /** Waits until the page that has this key has been left. */
  async gone(key: string): Promise<void> {
    const probe = this.#probes.get(key);
    if (probe && probe.readyState !== probe.CLOSED) {
      await once(probe, "close", { signal: AbortSignal.timeout(2000) });
    }
  }

  close(): void {
    for (const probe of this.#probes.values()) probe.terminate();
    this.#server.close().closeAllConnections();
  }
}
