// The Chromium that a tool attaches to, and Playwright's own view of it.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { chromium } from "playwright-core";
import { CHROME, LOOPBACK_ONLY } from "../bench/dist/player.js";

const OBSERVER = readFileSync(join(import.meta.dirname, "observer.js"), "utf8");
const WORLD = "observer";

export async function startWitness(profile) {
  const context = await chromium.launchPersistentContext(profile, {
    executablePath: execFileSync("which", [CHROME], { encoding: "utf8" }).trim(),
    args: ["--remote-debugging-port=0", LOOPBACK_ONLY],
    viewport: { width: 1280, height: 720 },
  });
  // Without a listener, Playwright would answer dialogs in the tool's place.
  context.on("dialog", () => {});
  const [page] = context.pages();
  const sightings = [];
  const session = await context.newCDPSession(page);
  session.on("Runtime.bindingCalled", ({ payload }) => sightings.push(JSON.parse(payload)));
  await session.send("Page.enable");
  await session.send("Runtime.enable");
  await session.send("Runtime.addBinding", { name: "sighted", executionContextName: WORLD });
  await session.send("Page.addScriptToEvaluateOnNewDocument", {
    source: OBSERVER,
    worldName: WORLD,
  });
  return {
    page,
    port: readFileSync(join(profile, "DevToolsActivePort"), "utf8").split("\n")[0],
    /** The lines of every frame's accessibility tree. */
    read: async () => (await Promise.all(page.frames().map(readFrame))).flat(),
    /** The top document's text, which has what the tree leaves out of an editor. */
    text: () => page.locator(":root").innerText(),
    /** What the observer has seen since this was last called. */
    takeSightings: () => sightings.splice(0),
    close: () => context.close(),
  };
}

async function readFrame(frame) {
  try {
    const tree = await frame.locator(":root").ariaSnapshot({ timeout: 60_000 });
    return tree.split("\n").map((line) => line.trim());
  } catch (error) {
    if (frame.isDetached()) return [];
    throw error;
  }
}
