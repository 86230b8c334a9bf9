// Telling apart the things that `connect` takes.

import type { Backend } from "../core.js";
import { usage } from "../error.js";
import { type CdpSession, sessionTransport } from "./cdp-session.js";
import type { Transport } from "./link.js";
import { addressTransport, type Socket, socketTransport } from "./socket.js";

/** A way to reach a running browser. */
export type Endpoint = string | number | URL | Socket | CdpSession | Transport;

/** The transport that `endpoint` stands for, or nothing for an address that the core dials. */
export function transportFor(endpoint: Endpoint, backend: Backend): Promise<Transport> | undefined {
  if (typeof endpoint === "string" || typeof endpoint === "number" || endpoint instanceof URL) {
    return backend.kind === "wasm" ? addressTransport(String(endpoint)) : undefined;
  }
  if (typeof endpoint?.send !== "function") {
    throw usage("connect: expected an address, a WebSocket, a CDPSession or a transport");
  }
  if ("readyState" in endpoint && "addEventListener" in endpoint) return socketTransport(endpoint);
  if ("detach" in endpoint && "on" in endpoint) return sessionTransport(endpoint);
  return Promise.resolve(endpoint);
}
