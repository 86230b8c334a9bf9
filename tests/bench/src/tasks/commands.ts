// Navigation, tabs and plain reads, on the bake-off's page.

import { randomUUID } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Scene, Task } from "../scene.js";
import type { Timed } from "../worker.js";

/** How long the page takes to add the element that is waited for, in milliseconds. */
const LATE = 100;

/** Has the page take a new word with `code`, which the call must then give. */
function reading(code: string, call: (scene: Scene) => Promise<Timed>): Task {
  return async (scene) => {
    const word = randomUUID().slice(0, 8);
    await scene.ask(code.replace("WORD", JSON.stringify(word)));
    await scene.rest();
    const timed = await call(scene);
    if (!timed.text.includes(word)) throw new Error(`it gave ${timed.text.slice(0, 200)}`);
    return timed;
  };
}

/** Opens a new page, and gives the key of the one that was left. */
async function leave(scene: Scene): Promise<string> {
  const { key } = scene;
  await scene.player.call("open", scene.fresh("bakeoff"));
  await scene.rest();
  return key;
}

async function arrive(scene: Scene, call: Promise<Timed>): Promise<Timed> {
  const timed = await call;
  await scene.confirm("true");
  return timed;
}

export const NAVIGATION: Record<string, Task> = {
  open: (scene) => arrive(scene, scene.player.call("open", scene.fresh("bakeoff"))),
  async reload(scene) {
    await scene.ask("window.old = true");
    const timed = await scene.player.call("reload");
    await scene.confirm("!window.old");
    return timed;
  },
  async back(scene) {
    scene.key = await leave(scene);
    return arrive(scene, scene.player.call("back"));
  },
  async forward(scene) {
    await leave(scene);
    const ahead = scene.key;
    await scene.player.call("back");
    await scene.site.gone(ahead);
    return arrive(scene, scene.player.call("forward"));
  },
};

export const OPEN_AND_SEE: Record<string, Task> = {
  "open and see": (scene) =>
    arrive(scene, scene.show(["Top row 1"], "open", scene.fresh("bakeoff"))),
};

export const TITLE: Record<string, Task> = {
  "get title": reading("document.title = WORD", ({ player }) => player.call("title")),
};

export const READS: Record<string, Task> = {
  "get URL": reading("history.replaceState(null, '', '#' + WORD)", ({ player }) =>
    player.call("url"),
  ),
  "get text": reading("chosen.textContent = WORD", async (scene) =>
    scene.player.call("text", await scene.target("chosen")),
  ),
  evaluate: reading("window.word = WORD", ({ player }) => player.call("evaluate", "window.word")),
  async screenshot(scene) {
    const path = join(scene.player.folder, `${scene.key}.png`);
    const timed = await scene.player.call("screenshot", path);
    await scene.confirm(`innerWidth === ${readFileSync(path).readUInt32BE(16)}`);
    return timed;
  },
  async "wait for a selector"(scene) {
    const html = JSON.stringify("<p id=late>Late arrival</p>");
    await scene.ask(
      `setTimeout(() => document.body.insertAdjacentHTML("beforeend", ${html}), ${LATE})`,
    );
    const timed = await scene.player.call("waitFor", {
      css: "#late",
      name: "Late arrival",
      x: 0,
      y: 0,
    });
    await scene.confirm("window.late", 0);
    return timed;
  },
  async viewport(scene) {
    const width = (await scene.ask<number>("innerWidth")) === 1200 ? 1280 : 1200;
    const timed = await scene.player.call("viewport", width, 720);
    await scene.confirm(`innerWidth === ${width} && innerHeight === 720`);
    return timed;
  },
};

export const TABS: Record<string, Task> = {
  async "new tab"(scene) {
    scene.tabs[0] ??= scene.key;
    const timed = await arrive(scene, scene.player.call("newTab", scene.fresh("bakeoff")));
    await scene.site.ask(scene.tabs[0], "0");
    return timed;
  },
  async "switch tab"(scene) {
    scene.key = scene.tabs[0];
    await scene.ask("window.here = false");
    const timed = await scene.player.call("switchTab", 0);
    await scene.player.call("evaluate", "(window.here = true)");
    await scene.confirm("window.here");
    return timed;
  },
};
