// Turning a method's arguments into the JSON that the core reads.

import { describe, usage } from "./error.js";

/** What every call that is waited for takes. */
export interface CallOptions {
  /** Cancels the call, which then rejects with the signal's reason. */
  signal?: AbortSignal | undefined;
}

export type Params = Record<string, unknown>;

export type HostFunction = (argument: never) => unknown;

export function isObject(value: unknown): value is Params {
  return Object.prototype.toString.call(value) === "[object Object]";
}

/**
 * Names the arguments of `name(...positionals, options)`. The options may come early, after the
 * first `required` positionals.
 */
export function named(
  name: string,
  positionals: string[],
  required: number,
  args: unknown[],
): Params {
  const given = [...args];
  while (given.length > 0 && given.at(-1) == null) given.pop();
  const options = given.length > required && isObject(given.at(-1)) ? given.pop() : {};
  if (given.length > positionals.length) {
    const signature = [...positionals, "{ options }"].join(", ");
    throw usage(`${name}: too many arguments; it takes (${signature})`);
  }
  const entries = given.map((value, index) => [positionals[index], value]);
  return { ...(options as Params), ...Object.fromEntries(entries.filter(([, it]) => it != null)) };
}

/** `value` as JSON. Functions in it are added to `functions`, and written as their index. */
export function encode(name: string, value: unknown, functions: HostFunction[]): string {
  const replace = (key: string, part: unknown): unknown => {
    if (typeof part === "function") return { $function: functions.push(part as HostFunction) - 1 };
    // JSON would quietly make these null or empty, which the core reads as "not given".
    const lost =
      typeof part === "symbol" ||
      (typeof part === "number" && !Number.isFinite(part)) ||
      part instanceof Map ||
      part instanceof Set ||
      part instanceof RegExp ||
      part instanceof Promise;
    if (lost) throw new TypeError(`${key}: ${String(part)} isn't JSON`);
    return part;
  };
  try {
    return JSON.stringify(value ?? null, replace);
  } catch (error) {
    throw usage(`${name}: ${describe(error).split("\n")[0]}`);
  }
}

/** For what a user's function returns, which may not be JSON and isn't wanted. */
export function ignore(_: unknown): null {
  return null;
}
