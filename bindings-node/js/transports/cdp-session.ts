// Borrowing a page through a Playwright or Puppeteer `CDPSession`.
//
// Such a session can't address the sessions of cross-site frames. So it only carries a tunnel: a
// second session on the same page, whose frames pass through as they are. Ending the tunnel undoes
// whatever tabhand switched on, and leaves the owner's sessions alone.

import type { Transport } from "./link.js";

/** As much of a page's `CDPSession` as tabhand uses. It stays yours, and stays attached. */
export interface CdpSession {
  send(method: never, params?: never): Promise<unknown>;
  on(event: never, listener: never): unknown;
  off(event: never, listener: never): unknown;
  detach(): Promise<unknown>;
}

/** Both libraries type these by method name, so the interface above has to be loose. */
interface Untyped extends Emitter {
  send<T>(method: string, params?: object): Promise<T>;
  connection?(): Emitter | undefined;
}

interface Emitter {
  on(event: string, listener: Listener): unknown;
  off(event: string, listener: Listener): unknown;
}

type Listener = (event: { sessionId: string; message: string }) => void;

export async function sessionTransport(borrowed: CdpSession): Promise<Transport> {
  const session = borrowed as unknown as Untyped;
  const { targetInfo } = await session.send<{ targetInfo: { targetId: string } }>(
    "Target.getTargetInfo",
  );
  const { sessionId } = await session.send<{ sessionId: string }>("Target.attachToTarget", {
    targetId: targetInfo.targetId,
    flatten: false,
  });
  const listeners: Record<string, Listener> = {
    "Target.receivedMessageFromTarget": (event) => {
      if (event.sessionId === sessionId) transport.onmessage?.(event.message);
    },
    "Target.detachedFromTarget": (event) => {
      if (event.sessionId === sessionId) transport.onclose?.("the page closed");
    },
    close: () => transport.onclose?.("the page's CDP session closed"),
  };
  // Puppeteer tells of that on the connection instead.
  const connection = session.connection?.();
  const detached = (which: unknown) => which === session && transport.onclose?.("the page closed");
  connection?.on("sessiondetached", detached);
  const transport: Transport = {
    send: (message) => session.send("Target.sendMessageToTarget", { sessionId, message }),
    close() {
      connection?.off("sessiondetached", detached);
      for (const [event, listener] of Object.entries(listeners)) session.off(event, listener);
      return session.send("Target.detachFromTarget", { sessionId });
    },
  };
  for (const [event, listener] of Object.entries(listeners)) session.on(event, listener);
  return transport;
}
