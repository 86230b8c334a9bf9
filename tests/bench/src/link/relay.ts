// A slow link on loopback: a WebSocket relay that delays every message, and counts round trips.

import { once } from "node:events";
import type { AddressInfo } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { WebSocket, WebSocketServer } from "ws";
import { TripCounter } from "./counter.js";

/** Milliseconds, each way. */
export const DELAY = 50;
/** A client that never falls silent is counted all the same after this long. */
const LONGEST_WAIT = 3000;

export class Relay {
  readonly #server = new WebSocketServer({ host: "127.0.0.1", port: 0 });
  #counter = new TripCounter(2 * DELAY);
  #lastMessage = 0;

  /** Relays to the WebSocket address `browser`. */
  static async start(browser: string): Promise<Relay> {
    const relay = new Relay();
    relay.#server.on("connection", (client) => relay.#join(client, browser));
    await once(relay.#server, "listening");
    return relay;
  }

  get url(): string {
    return `ws://127.0.0.1:${(this.#server.address() as AddressInfo).port}/devtools/browser`;
  }

  /** Waits until earlier work has left the link, then gives `work`'s result and its round trips. */
  async count<T>(work: () => Promise<T>): Promise<[T, string[][]]> {
    const end = performance.now() + LONGEST_WAIT;
    while (performance.now() < Math.min(end, this.#lastMessage + 3 * DELAY)) await sleep(10);
    this.#counter = new TripCounter(2 * DELAY);
    return [await work(), this.#counter.trips()];
  }

  close(): void {
    for (const client of this.#server.clients) client.terminate();
    this.#server.close();
  }

  #join(client: WebSocket, address: string): void {
    const browser = new WebSocket(address, { perMessageDeflate: false, maxPayload: 0 });
    client.pause();
    browser.on("open", () => client.resume());
    this.#forward(client, browser, "fromClient");
    this.#forward(browser, client, "fromBrowser");
  }

  /** Timers of one length fire in the order in which they were set, so messages keep theirs. */
  #forward(from: WebSocket, to: WebSocket, direction: "fromClient" | "fromBrowser"): void {
    from.on("message", (data) => {
      const text = String(data);
      const arrived = this.#counter[direction](JSON.parse(text));
      this.#lastMessage = performance.now();
      setTimeout(() => {
        arrived();
        if (to.readyState === to.OPEN) to.send(text);
      }, DELAY);
    });
    from.on("close", () => setTimeout(() => to.close(), DELAY));
    from.on("error", () => to.terminate());
  }
}
