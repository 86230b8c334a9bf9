// A browser, and the ways to get one.

import { engine } from "./engine.js";
import { usage } from "./error.js";
import { PageCommands } from "./generated/commands.js";
import * as internal from "./generated/internal.js";
import type {
  ConnectOptions,
  FinishedProcess,
  LaunchBrowseOptions,
  LaunchOptions,
} from "./generated/types.js";
import { type CallOptions, isObject, named, type Params } from "./params.js";
import { type Endpoint, transportFor } from "./transports/endpoint.js";
import { Link } from "./transports/link.js";

/** Runs a command on the object that the core keeps under the number `object`. */
export async function runOn(object: number, name: unknown, params: unknown): Promise<unknown> {
  if (typeof name !== "string") throw usage("a command's name must be a string");
  if (params != null && !isObject(params)) throw usage("a command's parameters must be an object");
  return engine().start(name, params ?? {}, object);
}

/** One browser. After `close`, its calls fail with `browser_gone`. */
export class Browser extends PageCommands implements AsyncDisposable {
  readonly #object: number;
  readonly #link: Link | undefined;

  /** @internal */
  constructor(object: number, link?: Link) {
    super();
    if (!object) throw usage("get a Browser from `launch` or `connect`");
    this.#object = object;
    this.#link = link;
  }

  override run(name: string, params?: Params): Promise<unknown> {
    return runOn(this.#object, name, params);
  }

  /**
   * Another browser in the same Chrome, with its own cookies, storage, downloads, tabs and refs.
   * It keeps to the same hosts, and ends when the first browser of that Chrome is closed.
   */
  async isolated(options?: CallOptions): Promise<Browser> {
    return new Browser((await this.run("isolated", { ...options })) as number);
  }

  /**
   * Ends a launched browser, or lets go of a connected one and leaves its pages as they are.
   * Calls in progress fail with `browser_gone`. Closing twice is fine.
   */
  async close(): Promise<void> {
    await runOn(this.#object, "close", {});
    await this.#link?.close();
  }

  /** Closes it at the end of an `await using` block. */
  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }
}

/** Starts a Chrome of its own. The wasm build can't, and fails with `unsupported`. */
export async function launch(options?: LaunchOptions & CallOptions): Promise<Browser> {
  const { signal, ...rest } = named("launch", [], 0, [options]) as LaunchOptions & CallOptions;
  return new Browser(await internal.launch(rest, { signal }));
}

/**
 * Drives a browser, or a single page, that is already running.
 *
 * @param endpoint A CDP address (`ws://…`, `http://host:port` or a port), a `WebSocket`, a
 * Playwright or Puppeteer `CDPSession`, or a {@link Transport} of your own.
 */
export async function connect(
  endpoint: Endpoint,
  options?: ConnectOptions & CallOptions,
): Promise<Browser> {
  const { signal, ...rest } = named("connect", [], 0, [options]) as ConnectOptions & CallOptions;
  const transport = transportFor(endpoint, engine().backend);
  if (!transport) return new Browser(await internal.connect(String(endpoint), rest, { signal }));
  const link = new Link(transport);
  try {
    return new Browser(await internal.connectTransport(link.port, rest, { signal }), link);
  } catch (error) {
    void link.close();
    throw link.refusal ?? error;
  }
}

/** For a host that runs the CLI itself. */
export interface BrowseRunner {
  /** Runs `browse` with these arguments and no shell. It stands in for `program` and `env`. */
  run?: (argv: string[]) => FinishedProcess | Promise<FinishedProcess>;
}

/**
 * Starts a browser through the `browse` CLI. What `browse` lacks fails with `unsupported`, and
 * closing runs `browse stop --force`. The wasm build needs `run`.
 */
export async function launchBrowse(
  options?: LaunchBrowseOptions & BrowseRunner & CallOptions,
): Promise<Browser> {
  const given = named("launchBrowse", [], 0, [options]) as NonNullable<typeof options>;
  const { run, signal, ...rest } = given;
  const opening = run
    ? internal.browseWith(run, rest, { signal })
    : internal.launchBrowse(rest, { signal });
  return new Browser(await opening);
}
