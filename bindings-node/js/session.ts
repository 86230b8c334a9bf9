// A session, which owns browsers over time.

import { Browser, runOn } from "./browser.js";
import { engine } from "./engine.js";
import { usage } from "./error.js";
import { SessionCommands } from "./generated/commands.js";
import * as internal from "./generated/internal.js";
import type { HostProvider, SessionOptions } from "./generated/types.js";
import { type CallOptions, ignore, named, type Params } from "./params.js";
import { type Endpoint, transportFor } from "./transports/endpoint.js";
import { Link } from "./transports/link.js";

type Soon<T> = T | Promise<T>;

/** A source of browsers of your own. Ids are shown and may be stored, so they hold no secret. */
export interface Provider {
  /** Makes one browser, and gives its id. No two calls share a `tag`. */
  create(tag: string): Soon<string>;
  /** Gives a way to reach the browser: anything that `connect` takes. */
  connect(id: string): Soon<Endpoint>;
  /** Ends the browser, and throws unless it is known to be over. It may be called again. */
  release(id: string): unknown;
  /** Gives the ids of the browsers that were made with `tag`, after a `create` that failed. */
  find?(tag: string): Soon<string[]>;
  /** Whether its browsers go on running without this process, and so are recorded and rejoined. */
  outlivesHost?: boolean;
  /** Its name in results and in the record (default `custom`). */
  mode?: string;
}

/** Your own code for a session. */
export interface SessionHooks {
  /** Where browsers come from, in place of a launched Chrome. */
  provider?: Provider | undefined;
  /** Runs last in every close that follows the use of a browser, whatever failed before it. */
  onClose?: (() => unknown) | undefined;
}

/** Runs commands on a browser that it opens when one is needed, and afresh after each `close`. */
export class Session extends SessionCommands implements AsyncDisposable {
  readonly #options: SessionOptions & SessionHooks;
  #object: Promise<number> | undefined;

  /** Starts nothing. Options that are wrong fail the first call. */
  constructor(options?: SessionOptions & SessionHooks) {
    super();
    this.#options = named("Session", [], 0, [options]);
  }

  override async run(name: string, params?: Params): Promise<unknown> {
    this.#object ??= keep(this.#options);
    return runOn(await this.#object, name, params);
  }

  /** A browser in the session's Chrome, with storage of its own. It ends when the session closes. */
  async isolated(options?: CallOptions): Promise<Browser> {
    return new Browser((await this.run("isolated", { ...options })) as number);
  }

  /**
   * Ends a launched browser, releases a remote one, or lets go of an attached one. Calls in
   * progress fail with `browser_gone`, and the next gets a fresh browser. Closing twice is fine.
   */
  async close(): Promise<void> {
    await this.run("close");
  }

  /** Closes it at the end of an `await using` block, and frees what it holds. */
  async [Symbol.asyncDispose](): Promise<void> {
    const session = await this.#object?.catch(() => undefined);
    if (session === undefined) return;
    await internal.endSession(session);
    this.#object = undefined;
  }
}

async function keep(given: SessionOptions & SessionHooks): Promise<number> {
  let { provider, onClose, ...options } = given;
  if (onClose != null && typeof onClose !== "function") {
    throw usage("Session: onClose must be a function");
  }
  // Only JavaScript can open a socket for the wasm build.
  if (engine().backend.kind === "wasm" && !provider && options.cdp) {
    const { cdp, ...rest } = options;
    options = rest;
    provider = { mode: "cdp", create: (tag) => tag, connect: () => cdp, release() {} };
  }
  return internal.newSession(options, {
    ...(provider && { provider: passOn(provider) }),
    ...(onClose && { onClose: async () => ignore(await onClose()) }),
  });
}

function passOn(provider: Provider): HostProvider {
  for (const method of ["create", "connect", "release"] as const) {
    if (typeof provider[method] !== "function") throw usage(`a provider needs \`${method}\``);
  }
  return {
    mode: provider.mode ?? null,
    outlivesHost: provider.outlivesHost ?? null,
    create: provider.create.bind(provider),
    release: async (id) => ignore(await provider.release(id)),
    ...(provider.find && { find: provider.find.bind(provider) }),
    async connect(id) {
      const endpoint = await provider.connect(id);
      const transport = transportFor(endpoint, engine().backend);
      return transport ? { transport: new Link(transport).port } : { address: String(endpoint) };
    },
  };
}
