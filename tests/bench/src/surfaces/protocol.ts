// A bare connection to Chromium: a pipe to one that it starts, or a WebSocket to one that runs.

import { spawn } from "node:child_process";
import { EventEmitter, once } from "node:events";
import type { Readable, Writable } from "node:stream";
import { WebSocket } from "ws";
import type { Setting } from "../tool.js";

export interface Connection {
  /** Emits each reply under its id, and each event under its method. */
  inbox: EventEmitter;
  write(message: string): void;
  close(): Promise<unknown>;
}

export async function connect({ chrome, folder, cdp }: Setting): Promise<Connection> {
  const inbox = new EventEmitter().setMaxListeners(0);
  const receive = (text: string) => {
    const message = JSON.parse(text);
    inbox.emit(String(message.id ?? message.method), message);
  };
  if (cdp) {
    const socket = new WebSocket(cdp).on("message", (data) => receive(String(data)));
    await once(socket, "open");
    return { inbox, write: (message) => socket.send(message), close: async () => socket.close() };
  }
  const flags = ["--headless", "--remote-debugging-pipe", "--window-size=1280,720", "about:blank"];
  const child = spawn(chrome, [`--user-data-dir=${folder}/profile`, ...flags], {
    stdio: ["ignore", "ignore", "ignore", "pipe", "pipe"],
  });
  let rest = "";
  (child.stdio[4] as Readable).setEncoding("utf8").on("data", (chunk: string) => {
    const messages = chunk.split("\0");
    messages[0] = rest + messages[0];
    rest = messages.pop() ?? "";
    messages.forEach(receive);
  });
  const write = (message: string) => void (child.stdio[3] as Writable).write(`${message}\0`);
  return {
    inbox,
    write,
    close() {
      write(JSON.stringify({ id: 0, method: "Browser.close" }));
      return once(child, "exit");
    },
  };
}
