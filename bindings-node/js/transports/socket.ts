// A transport over a WebSocket: the standard one, or that of the `ws` package.

import { describe, TabhandError } from "../error.js";
import type { Transport } from "./link.js";

const CONNECTING = 0;
const OPEN = 1;

/** As much of a `WebSocket` as tabhand uses. Closing the browser closes it. */
export interface Socket {
  readonly readyState: number;
  binaryType: string;
  send(frame: string): void;
  close(): void;
  addEventListener(type: "open" | "message" | "error" | "close", on: (event: object) => void): void;
}

export async function socketTransport(socket: Socket): Promise<Transport> {
  const queued: string[] = [];
  const transport: Transport = {
    send(frame) {
      if (socket.readyState === CONNECTING) queued.push(frame);
      else if (socket.readyState === OPEN) socket.send(frame);
      else throw new Error("the WebSocket is closed");
    },
    close: () => socket.close(),
  };
  socket.binaryType = "arraybuffer";
  socket.addEventListener("open", () => {
    for (const frame of queued.splice(0)) socket.send(frame);
  });
  socket.addEventListener("message", (it) => transport.onmessage?.((it as { data: string }).data));
  socket.addEventListener("close", () => transport.onclose?.("the WebSocket closed"));
  socket.addEventListener("error", () => {
    transport.onclose?.("the WebSocket failed (a web page needs Chrome's --remote-allow-origins)");
  });
  return transport;
}

/** Dials a CDP address. No error repeats it, since it may hold a key. */
export async function addressTransport(address: string): Promise<Transport> {
  const whole = /^\d+$/.test(address) ? `127.0.0.1:${address}` : address;
  const spelled = whole.includes("://") ? whole : `http://${whole}`;
  if (!URL.canParse(spelled) || !/^(ws|http)s?:/i.test(spelled)) {
    const hint = "Give a ws:// or http:// address, or a port.";
    throw new TabhandError("invalid_input", "that isn't a CDP address", hint);
  }
  if (typeof WebSocket !== "function") {
    const hint = "Use Node 22, or give `connect` a WebSocket from the `ws` package.";
    throw new TabhandError("unsupported", "this host has no WebSocket of its own", hint);
  }
  const url = new URL(spelled);
  const socketUrl = url.protocol.startsWith("ws") ? url.href : await discover(url);
  return socketTransport(new WebSocket(socketUrl));
}

async function discover(url: URL): Promise<string> {
  try {
    const response = await fetch(new URL(`/json/version${url.search}`, url));
    const { webSocketDebuggerUrl } = (await response.json()) as Record<string, unknown>;
    if (typeof webSocketDebuggerUrl === "string") return webSocketDebuggerUrl;
    throw new Error("it named no WebSocket");
  } catch (error) {
    const hint = "Check that Chrome listens there. From a web page, give the ws:// address.";
    throw new TabhandError("browser_gone", `can't reach ${url.host}: ${describe(error)}`, hint);
  }
}
