// What the generated command methods stand on.

import { engine } from "./engine.js";
import type { Picture } from "./generated/types.js";
import { named, type Params } from "./params.js";

/** Something that runs commands. */
export abstract class Runner {
  /**
   * Runs a command by name, such as `"tab new"`, with camelCase parameters, and gives what
   * `tabhand --json` prints. A `signal` among the parameters cancels it.
   */
  abstract run(name: string, params?: Params): Promise<unknown>;

  /** @internal */
  protected async invoke<T>(
    name: string,
    positionals: string[],
    required: number,
    args: unknown[],
  ): Promise<T> {
    return (await this.run(name, named(name, positionals, required, args))) as T;
  }

  /** @internal */
  protected async picture(
    name: string,
    positionals: string[],
    required: number,
    args: unknown[],
  ): Promise<Uint8Array> {
    const params = named(name, positionals, required, args);
    const inline = params.path == null ? { base64: true } : {};
    const { saved, base64 } = (await this.run(name, { ...params, ...inline })) as Picture;
    return (saved && (await engine().backend.readFile?.(saved))) || decode(base64 ?? "");
  }
}

function decode(base64: string): Uint8Array {
  const binary = atob(base64);
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < binary.length; index++) bytes[index] = binary.charCodeAt(index);
  return bytes;
}
