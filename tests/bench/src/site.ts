// The pages, on loopback. Each has a probe: a socket over which the runner asks the page itself, so
// that no verdict depends on the tool under test.

import { once } from "node:events";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { type WebSocket, WebSocketServer } from "ws";
import { files, type Served, serve } from "../../support/site.mjs";
import { catalogue } from "./pages/catalogue.js";
import { frame, framesPage } from "./pages/frames.js";
import { STYLES } from "./pages/styles.js";
import { ROOT, rustDocs } from "./places.js";

export const PAGES = {
  bakeoff: "/bakeoff.html",
  book: "/book/ch04-01-what-is-ownership.html",
  medium: "/std/index.html",
  large: "/std/vec/struct.Vec.html",
  "100 elements": "/catalogue.html?count=100",
  "16,000 elements": "/catalogue.html?count=16000",
  "64,000 elements": "/catalogue.html?count=64000",
  "foreign styles": "/foreign-styles.html?count=16000",
  "15 frames": "/frames.html?count=15",
  "25 frames": "/frames.html?count=25",
};

export type Page = keyof typeof PAGES;

// The socket is a worker's, because a tool may wait for the first word on one that a page opens.
const RELAY = `const socket = new WebSocket(name);
  socket.onmessage = ({ data }) => postMessage(data);
  onmessage = ({ data }) => socket.send(data);`;
const PROBE = `<script>
  addEventListener("pageshow", () => {
    const name = "ws://" + location.host + location.search;
    const probe = new Worker(URL.createObjectURL(new Blob([${JSON.stringify(RELAY)}])), { name });
    probe.onmessage = async ({ data }) => probe.postMessage(JSON.stringify([await (0, eval)(data)]));
    addEventListener("pagehide", () => probe.terminate(), { once: true });
  });
</script>`;
const PATIENCE = 30_000;

export class Site {
  /** The open page for each `key` in an address. */
  readonly #probes = new Map<string, WebSocket>();
  readonly #served: Served;

  private constructor(served: Served) {
    this.#served = served;
    new WebSocketServer({ server: served.server }).on("connection", (socket, request) => {
      const key = new URL(request.url ?? "", "http://localhost").searchParams.get("key") ?? "";
      this.#probes.set(key, socket);
    });
  }

  static async start(): Promise<Site> {
    const [docs, bakeoff] = [files(rustDocs()), files(join(ROOT, "cli/src/bakeoff"))];
    const served = await serve(async (path, request) => {
      const { port, searchParams } = new URL(request.url ?? "", `http://${request.headers.host}`);
      const number = (name: string) => Number(searchParams.get(name));
      const routes: Record<string, () => ReturnType<typeof docs> | string> = {
        "/bakeoff.html": () => bakeoff("/page.html"),
        "/catalogue.html": () => catalogue(number("count"), "/catalogue.css"),
        "/foreign-styles.html": () =>
          catalogue(number("count"), `http://localhost:${port}/catalogue.css`),
        "/catalogue.css": () => STYLES,
        "/frames.html": () => framesPage(number("count"), port),
        "/frame": () => frame(number("number")),
      };
      const body = await (routes[path]?.() ?? docs(path));
      return body && path.endsWith(".html") ? body + PROBE : body;
    });
    return new Site(served);
  }

  url(page: Page, key: string): string {
    const url = new URL(PAGES[page], this.#served.url);
    url.searchParams.set("key", key);
    return url.href;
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
    this.#served.close();
  }
}
