// Promises, cancellation and callbacks over the core's messages.

import type { Backend, Core, Message } from "./core.js";
import { describe, TabhandError, usage } from "./error.js";
import type { Failure } from "./generated/types.js";
import { encode, type HostFunction, type Params } from "./params.js";

let current: Engine | undefined;

/** Sets the core that this copy of the package runs on. */
export function install(backend: Backend): Engine {
  current ??= new Engine(backend);
  return current;
}

export function engine(): Engine {
  if (current) return current;
  throw new TabhandError("usage", "the wasm file isn't loaded", "Wait for `init()` first.");
}

export class Engine {
  readonly backend: Backend;
  readonly #core: Core;
  readonly #waiting = new Map<number, (outcome: Message) => void>();
  readonly #functions = new Map<number, HostFunction[]>();
  #lastNumber = 0;
  #keepAlive: ReturnType<typeof setInterval> | undefined;
  #crash: Failure | undefined;

  constructor(backend: Backend) {
    this.backend = backend;
    this.#core = new backend.Core(
      // The wasm core is still on the stack when it posts, so the user's code waits its turn.
      (message) => queueMicrotask(() => this.#hear(message)),
      (cause) => this.#crashed(cause),
    );
  }

  /** The core, for as long as it can be trusted. */
  get core(): Core {
    if (this.#crash) throw toError(this.#crash);
    return this.#core;
  }

  /** A number that no call or link has had. */
  number(): number {
    return ++this.#lastNumber;
  }

  /** Runs a synchronous function. */
  call<T>(name: string, params: Params): T {
    return unwrap(this.core.call(name, encode(name, params, [])));
  }

  /** Runs a function, or with an `object`, one of that object's commands. */
  async start<T>(name: string, { signal, ...params }: Params, object = 0): Promise<T> {
    const stopper = checkSignal(name, signal);
    const functions: HostFunction[] = [];
    const call = this.number();
    this.core.start(call, object, name, encode(name, params, functions));
    this.#functions.set(call, functions);
    // Nothing else holds Node's event loop open while the addon works.
    this.#keepAlive ??= setInterval(() => {}, 1 << 30);
    let abort = () => {};
    try {
      const outcome = await new Promise<Message>((resolve, reject) => {
        this.#waiting.set(call, resolve);
        abort = () => {
          // An outcome that has been handed over stands.
          if (!this.#waiting.delete(call)) return;
          this.#core.cancel(call);
          reject(stopper?.reason);
        };
        stopper?.addEventListener("abort", abort);
      });
      return unwrap(outcome);
    } finally {
      stopper?.removeEventListener("abort", abort);
      if (this.#waiting.size === 0) {
        clearInterval(this.#keepAlive);
        this.#keepAlive = undefined;
      }
    }
  }

  #hear(message: Message): void {
    if (message.kind === "release") {
      this.#functions.delete(message.call);
    } else if (message.kind === "invoke") {
      void this.#invoke(message);
    } else {
      this.#waiting.get(message.call)?.(message);
      this.#waiting.delete(message.call);
    }
  }

  async #invoke({ call, json, function: index, question }: Message): Promise<void> {
    const functions = this.#functions.get(call) ?? [];
    try {
      const result = await functions[index]?.(JSON.parse(json) as never);
      if (question) this.#core.answer(question, false, encode("a callback", result, functions));
    } catch (error) {
      const failure = error instanceof TabhandError ? error : { error: describe(error) };
      if (question) this.#core.answer(question, true, JSON.stringify(failure));
    }
  }

  #crashed(cause: string): void {
    const hint = "This is a bug in tabhand. Please report it.";
    this.#crash = { error: `tabhand failed inside: ${cause}`, code: "unsupported", hint };
    const json = JSON.stringify(this.#crash);
    for (const call of this.#waiting.keys()) {
      this.#hear({ kind: "failed", call, json, function: 0, question: 0 });
    }
  }
}

/** Throws if `signal` isn't a signal, or has fired. */
export function checkSignal(name: string, signal: unknown): AbortSignal | undefined {
  if (signal == null) return undefined;
  if (!(signal instanceof AbortSignal)) throw usage(`${name}: signal must be an AbortSignal`);
  signal.throwIfAborted();
  return signal;
}

function unwrap<T>({ kind, json }: Message): T {
  if (kind === "failed") throw toError(JSON.parse(json));
  return JSON.parse(json);
}

function toError({ code, error, hint }: Failure): TabhandError {
  return new TabhandError(code, error, hint);
}
