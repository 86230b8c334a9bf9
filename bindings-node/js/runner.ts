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
  protected async invoke<T>(...call: Parameters<typeof named>): Promise<T> {
    return (await this.run(call[0], named(...call))) as T;
  }

  /** @internal */
  protected async picture(...call: Parameters<typeof named>): Promise<Uint8Array> {
    const params = named(...call);
    const inline = params.path == null ? { base64: true } : {};
    const { saved, base64 } = (await this.run(call[0], { ...params, ...inline })) as Picture;
    return (saved && (await engine().backend.readFile?.(saved))) || decode(base64 ?? "");
  }
}

function decode(base64: string): Uint8Array {
  const binary = atob(base64);
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < binary.length; index++) bytes[index] = binary.charCodeAt(index);
  return bytes;
}
