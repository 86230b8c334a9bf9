// Driving a tab from an extension, through `chrome.debugger`.

import { describe, TabhandError } from "../error.js";
import type { Transport } from "./link.js";

interface Source {
  tabId?: number;
  sessionId?: string | undefined;
}

interface Listeners<Listener> {
  addListener(listener: Listener): void;
  removeListener(listener: Listener): void;
}

interface Debugger {
  attach(target: Source, version: string): Promise<void>;
  detach(target: Source): Promise<void>;
  sendCommand(target: Source, method: string, params: unknown): Promise<unknown>;
  onEvent: Listeners<(source: Source, method: string, params: unknown) => void>;
  onDetach: Listeners<(source: Source, reason: string) => void>;
}

/**
 * Attaches to a tab, for `connect`. It works in an extension that has the `debugger` permission.
 * Closing the browser detaches, and leaves the tab open.
 */
export async function debuggerTransport(tabId: number): Promise<Transport> {
  const api = (globalThis as { chrome?: { debugger?: Debugger } }).chrome?.debugger;
  if (!api) {
    const hint = 'Call it from an extension that has the "debugger" permission.';
    throw new TabhandError("unsupported", "there is no chrome.debugger here", hint);
  }
  try {
    await api.attach({ tabId }, "1.3");
  } catch (error) {
    const hint = "Chrome keeps extensions out of its own pages, and out of other extensions'.";
    throw new TabhandError("blocked", `can't attach to the tab: ${describe(error)}`, hint);
  }
  const deliver = (frame: object) => transport.onmessage?.(JSON.stringify(frame));
  const onEvent = (source: Source, method: string, params: unknown) => {
    if (source.tabId === tabId) deliver({ sessionId: source.sessionId, method, params });
  };
  const onDetach = (source: Source, reason: string) => {
    if (source.tabId === tabId) transport.onclose?.(`the debugger was detached (${reason})`);
  };
  const transport: Transport = {
    send(frame) {
      const { id, sessionId, method, params } = JSON.parse(frame);
      api.sendCommand({ tabId, sessionId }, method, params).then(
        (result) => deliver({ id, sessionId, result: result ?? {} }),
        (error: unknown) => deliver({ id, sessionId, error: protocolError(describe(error)) }),
      );
    },
    close() {
      api.onEvent.removeListener(onEvent);
      api.onDetach.removeListener(onDetach);
      return api.detach({ tabId });
    },
  };
  api.onEvent.addListener(onEvent);
  api.onDetach.addListener(onDetach);
  return transport;
}

/** Chrome hands over the protocol's own errors as JSON inside a message. */
function protocolError(message: string): unknown {
  try {
    return JSON.parse(message);
  } catch {
    return { message };
  }
}
