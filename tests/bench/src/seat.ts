// A surface's place in one part of a run. It starts its tool when needed, so one that had to be
// closed after a timeout is back for the next task.

import type { Relay } from "./link/relay.js";
import { startRemote } from "./link/remote.js";
import { Player } from "./player.js";
import { Scene } from "./scene.js";
import type { Site } from "./site.js";

export class Seat {
  #scene?: Scene;
  #player?: Player;
  #relay?: Relay;

  constructor(
    readonly name: string,
    readonly site: Site,
    readonly tabhand: string,
    /** The tool's own browser, one across the slow link, or none yet. */
    readonly browser: "own" | "remote" | "unstarted",
  ) {}

  /** A tool that this has to start is then on the bake-off's page. */
  async scene(): Promise<Scene> {
    if (this.#scene) return this.#scene;
    await this.close();
    this.#player = await Player.ready(this.name);
    if (this.browser === "remote") this.#relay = await startRemote(this.#player);
    const scene = new Scene(this.#player, this.site, this.#relay);
    if (this.browser !== "unstarted") {
      await this.#player.start(this.tabhand, scene.relay?.url);
      await scene.visit("bakeoff");
    }
    this.#scene = scene;
    return scene;
  }

  /** Opens a new copy of the bake-off's page. A tool that can't will be started again. */
  async renew(): Promise<void> {
    await this.#scene?.visit("bakeoff").catch(() => this.close());
  }

  /** The tool's resident megabytes, if it runs. */
  memory(): number | undefined {
    return this.#player?.memory();
  }

  async close(): Promise<void> {
    const [player, relay] = [this.#player, this.#relay];
    this.#scene = this.#player = this.#relay = undefined;
    await player?.close();
    relay?.close();
  }
}
