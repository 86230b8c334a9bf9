// The shape of the compiled core, which the addon and the wasm build share.

/** What the core says about a call. `Message` in `core/src/library/bridge.rs` explains it. */
export interface Message {
  kind: "done" | "failed" | "invoke" | "release";
  call: number;
  json: string;
  function: number;
  question: number;
}

/** The core's bridge. Everything crosses it as JSON text. */
export interface Core {
  call(name: string, params: string): Message;
  start(call: number, object: number, name: string, params: string): void;
  cancel(call: number): void;
  answer(question: number, failed: boolean, json: string): void;
  receive(link: number, frame: string): void;
  closed(link: number, reason: string): void;
}

export type CoreClass = new (
  listener: (message: Message) => void,
  crashed: (cause: string) => void,
) => Core;

/** A compiled core. */
export interface Backend {
  kind: "native" | "wasm";
  Core: CoreClass;
  /** Reads back a file that the core wrote. The wasm build writes none. */
  readFile?: (path: string) => Promise<Uint8Array>;
}
