// The transport interface, and how one is tied to the core.

import { engine } from "../engine.js";
import { describe, TabhandError } from "../error.js";
import type { HostTransport } from "../generated/types.js";

/** How long `close` waits for a transport that doesn't finish closing. */
const CLOSE_WAIT_MS = 5000;

/**
 * Carries Chrome DevTools Protocol frames, each one JSON message, to a whole browser or a single
 * page. It has the shape of Puppeteer's `ConnectionTransport`.
 */
export interface Transport {
  /** Sends a frame, keeping order. Throwing or rejecting ends the connection. */
  send(frame: string): unknown;
  /** Called once, when tabhand is done with the link. */
  close?(): unknown;
  /** Set by tabhand. Call it with each frame that arrives. */
  onmessage?: ((frame: string) => void) | undefined;
  /** Set by tabhand. Call it when the link ends. */
  onclose?: ((reason?: string) => void) | undefined;
}

/** One transport in use. Whatever it throws becomes the end of the connection. */
export class Link {
  /** What the core is given. */
  readonly port: HostTransport;
  /** Why the transport couldn't be opened, if tabhand's own code refused. */
  refusal: TabhandError | undefined;
  readonly #number = engine().number();
  /** The transport once it is open; nothing if opening failed. */
  readonly #opened: Promise<Transport | undefined>;
  #ended: string | undefined;
  #closing: Promise<void> | undefined;

  /** Frames wait, in order, until `opening` is done, so the core's deadline covers it too. */
  constructor(opening: Promise<Transport>) {
    this.port = { link: this.#number, send: (it) => this.#send(it), close: () => this.close() };
    this.#opened = opening
      .then((transport) => {
        transport.onmessage = (frame) => this.#receive(frame);
        transport.onclose = (why) => this.#end(typeof why === "string" ? why : "the link closed");
        return transport;
      })
      .catch((error: unknown) => {
        if (error instanceof TabhandError) this.refusal = error;
        this.#end(`the transport failed: ${describe(error)}`);
        return undefined;
      });
  }

  /** Closes the transport, once. */
  close(): Promise<void> {
    this.#closing ??= new Promise((resolve) => {
      const timer = setTimeout(resolve, CLOSE_WAIT_MS);
      const finish = () => resolve(clearTimeout(timer));
      this.#opened.then((transport) => transport?.close?.()).then(finish, finish);
    });
    return this.#closing;
  }

  async #send(frame: string): Promise<void> {
    try {
      const transport = await this.#opened;
      // The link may have ended before the core was listening.
      if (this.#ended !== undefined) return this.#end(this.#ended);
      await transport?.send(frame);
    } catch (error) {
      this.#end(`the transport failed: ${describe(error)}`);
    }
  }

  #receive(frame: unknown): void {
    if (typeof frame === "string") {
      engine().core.receive(this.#number, frame);
    } else if (frame instanceof ArrayBuffer || frame instanceof Uint8Array) {
      this.#receive(new TextDecoder().decode(frame));
    } else {
      this.#end("the transport gave `onmessage` a frame that is neither text nor bytes");
    }
  }

  #end(reason: string): void {
    this.#ended ??= reason;
    engine().core.closed(this.#number, this.#ended);
  }
}
