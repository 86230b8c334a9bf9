// A Chromium that a tool can reach only through the relay, as it would one in the cloud.

import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import type { Player } from "../player.js";
import { Relay } from "./relay.js";

/** The browser ends with the player's other processes. */
export async function startRemote({ chrome, folder, env }: Player): Promise<Relay> {
  const flags = ["--headless", "--remote-debugging-port=0", "--window-size=1280,720"];
  const child = spawn(chrome, [`--user-data-dir=${folder}/remote`, ...flags, "about:blank"], {
    env,
    stdio: ["ignore", "ignore", "pipe"],
  });
  for await (const line of createInterface(child.stderr)) {
    const [, address] = line.match(/^DevTools listening on (\S+)/) ?? [];
    if (!address) continue;
    // Leaving this loop pauses the pipe, and a full one would block the browser.
    setImmediate(() => child.stderr.resume());
    return Relay.start(address);
  }
  throw new Error("Chromium ended before it opened its debugging port");
}
