// What a task works with: one player, and the page that it has open.

import { setTimeout as sleep } from "node:timers/promises";
import type { Player, Timed } from "./player.js";
import type { PAGES, Site } from "./site.js";
import type { Target } from "./tool.js";

export interface Sample extends Timed {
  /** Whether the text names the action's effect. */
  told?: boolean;
  /** The shares of the page's visible text and controls that the text holds. */
  kept?: { text: number; controls: number };
}

/** Resolves if the page confirms the deed, and throws if not. */
export type Task = (scene: Scene) => Promise<Sample>;

/** How long after a call its effect may still arrive. */
const GRACE = 1000;

export class Scene {
  /** The key of the page that the player should be on. */
  key = "";
  /** The key of each of its tabs. */
  readonly tabs: string[] = [];
  #visits = 0;

  constructor(
    readonly player: Player,
    readonly site: Site,
  ) {}

  /** An address that no page has had, which questions go to from now on. */
  fresh(page: keyof typeof PAGES): string {
    this.key = `${this.player.key}-${++this.#visits}`;
    return this.site.url(page, this.key);
  }

  /** Opens a page and lets the tool look at it, as an agent would before it acts. */
  async visit(page: keyof typeof PAGES): Promise<void> {
    await this.player.call("open", this.fresh(page));
    await this.rest();
    await this.player.see("snapshot");
  }

  /** Waits until the page has its fonts and has drawn itself. */
  async rest(): Promise<void> {
    await this.ask(`document.fonts.ready.then(() => new Promise((done) =>
      requestAnimationFrame(() => requestIdleCallback(() => done(), { timeout: 1000 }))))`);
    await sleep(50);
  }

  ask<T>(code: string): Promise<T> {
    return this.site.ask(this.key, code);
  }

  /** Throws unless `claim` comes true in the page. */
  async confirm(claim: string, grace = GRACE): Promise<void> {
    const end = performance.now() + grace;
    while (!(await this.site.ask(this.key, `Boolean(${claim})`, grace + 2 * GRACE))) {
      if (performance.now() > end) throw new Error(`the page denies ${claim}`);
      await sleep(20);
    }
  }

  async target(id: string, name = ""): Promise<Target> {
    const [x, y] = await this.ask<number[]>(`{
      const box = document.getElementById("${id}").getBoundingClientRect();
      [box.x + box.width / 2, box.y + box.height / 2].map(Math.round) }`);
    return { css: `#${id}`, name, x, y };
  }
}
