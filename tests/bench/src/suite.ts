// The order of a run. Within a round every task goes to each surface in turn, starting with a
// different one each round, so that a machine that drifts costs them all alike.

import { setTimeout as sleep } from "node:timers/promises";
import { Player } from "./player.js";
import { figuresOf, type Results } from "./results.js";
import { type Sample, Scene, type Task } from "./scene.js";
import type { Site } from "./site.js";
import { NAVIGATION, READS, TABS, TITLE } from "./tasks/commands.js";
import { LARGE_CLICK, SMALL_CLICK, SNAPSHOTS } from "./tasks/documents.js";
import { BAKEOFF, INPUT } from "./tasks/input.js";

type Attempts = Record<string, Record<string, Record<string, (Sample | Error)[]>>>;

/** Two targets turn on a millisecond or two, so their tasks get this many times the rounds. */
const WARM_REPEATS = 5;

export class Suite {
  readonly #attempts: Attempts = {};
  readonly memoryMb: Results["memoryMb"] = {};

  constructor(
    readonly site: Site,
    readonly surfaces: string[],
    readonly rounds: number,
  ) {}

  readonly parts: Record<string, () => Promise<void>> = {
    commands: () =>
      this.#withScenes(async (scenes) => {
        await this.#play(scenes, "commands", NAVIGATION);
        await this.#play(scenes, "commands", { ...INPUT, ...READS }, true);
        await this.#play(scenes, "commands", TABS);
      }),
    warm: () =>
      this.#withScenes(async (scenes) => {
        for (let again = 0; again < WARM_REPEATS; again++) {
          await this.#play(scenes, "commands", { ...SMALL_CLICK, ...TITLE });
        }
      }),
    bakeoff: () => this.#withScenes((scenes) => this.#play(scenes, "bakeoff", BAKEOFF, true)),
    documents: () =>
      this.#withScenes(async (scenes) => {
        await this.#play(scenes, "snapshots", SNAPSHOTS);
        for (const { player } of scenes) this.memoryMb[player.name] = player.memory();
        await this.#play(scenes, "snapshots", LARGE_CLICK);
      }),
    start: async () => {
      for (let round = 0; round < this.rounds; round++) {
        for (const name of rotated(this.surfaces, round)) {
          const scene = new Scene(await Player.ready(name), this.site);
          await this.#attempt(scene, "commands", "cold start to first snapshot", coldStart);
          await scene.player.close();
        }
      }
    },
  };

  groups(): Results["groups"] {
    const map = <From, To>(from: Record<string, From>, change: (each: From) => To) =>
      Object.fromEntries(Object.entries(from).map(([key, each]) => [key, change(each)]));
    return map(this.#attempts, (tasks) => map(tasks, (surfaces) => map(surfaces, figuresOf)));
  }

  async #withScenes(play: (scenes: Scene[]) => Promise<void>): Promise<void> {
    const scenes: Scene[] = [];
    try {
      for (const name of this.surfaces) {
        const scene = new Scene(await Player.ready(name), this.site);
        scenes.push(scene);
        await scene.player.start();
        await scene.visit("bakeoff");
      }
      await play(scenes);
    } finally {
      for (const { player } of scenes) await player.close();
    }
  }

  async #play(scenes: Scene[], group: string, tasks: Record<string, Task>, anew = false) {
    for (let round = 0; round < this.rounds; round++) {
      for (const scene of anew ? scenes : []) await scene.visit("bakeoff");
      for (const [name, task] of Object.entries(tasks)) {
        for (const scene of rotated(scenes, round)) await this.#attempt(scene, group, name, task);
      }
    }
  }

  async #attempt(scene: Scene, group: string, name: string, task: Task): Promise<void> {
    // The last tool's browser may still be busy. An uneven pause also keeps every call from
    // starting at the same point of a frame.
    await sleep(40 + Math.random() * 17);
    const attempt = await task(scene).catch((error: Error) => error);
    this.#attempts[group] ??= {};
    this.#attempts[group][name] ??= Object.fromEntries(this.surfaces.map((it) => [it, []]));
    this.#attempts[group][name][scene.player.name].push(attempt);
  }
}

function rotated<T>(list: T[], by: number): T[] {
  return list.map((_, index) => list[(index + by) % list.length]);
}

async function coldStart(scene: Scene): Promise<Sample> {
  const { player } = scene;
  await sleep(300);
  const steps = [await player.start(), await player.call("open", scene.fresh("bakeoff"))];
  if (!steps[1].text.includes("Top row 1")) steps.push(await player.call("snapshot"));
  const text = steps.map((step) => step.text).join("");
  await scene.confirm("true");
  if (!text.includes("Top row 1")) throw new Error(`it gave ${text.slice(0, 200)}`);
  return { ms: steps.reduce((sum, step) => sum + step.ms, 0), text };
}
