// A Chromium that a tool can reach only through the relay, as it would one in the cloud.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import type { Player } from "../player.js";
import { Relay } from "./relay.js";

export interface Remote {
  relay: Relay;
  close(): Promise<void>;
}

export async function startRemote({ chrome, folder, env }: Player): Promise<Remote> {
  const flags = ["--headless", "--remote-debugging-port=0", "--window-size=1280,720"];
  const child = spawn(chrome, [`--user-data-dir=${folder}/remote`, ...flags, "about:blank"], {
    env,
    stdio: ["ignore", "ignore", "pipe"],
  });
  const exited = once(child, "exit");
  for await (const line of createInterface(child.stderr)) {
    const [, address] = line.match(/^DevTools listening on (\S+)/) ?? [];
    if (!address) continue;
    const relay = await Relay.start(address);
    setImmediate(() => child.stderr.resume());
    return {
      relay,
      async close() {
        relay.close();
        child.kill();
        await exited;
      },
    };
  }
  throw new Error("Chromium ended before it opened its debugging port");
}
