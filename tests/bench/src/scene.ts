// What a task works with: one player, and the page that it has open.

import { setTimeout as sleep } from "node:timers/promises";
import type { Relay } from "./link/relay.js";
import { type Player, Unsupported } from "./player.js";
import type { Page, Site } from "./site.js";
import { FLOOR } from "./surfaces/index.js";
import type { Calls, Target } from "./tool.js";
import type { Timed } from "./worker.js";

export interface Sample extends Timed {
  /** Whether the action's own result names its effect. */
  told?: boolean;
  /** The shares of the page's visible text and controls that the text holds. */
  kept?: { text: number; controls: number };
  /** The protocol's methods in each round trip over the slow link. */
  trips?: string[][];
}

/** Resolves if the page confirms the deed, and throws if not. */
export type Task = (scene: Scene) => Promise<Sample>;

/** How long after a call its effect may still arrive. */
const GRACE = 1000;
/** How often a tool may read again for an effect that its first result lacks. */
const MORE_LOOKS = 3;

export class Scene {
  /** The key of the page that the player should be on. */
  key = "";
  page?: Page;
  /** The key of each of its tabs. */
  readonly tabs: string[] = [];
  #visits = 0;

  constructor(
    readonly player: Player,
    readonly site: Site,
    readonly relay?: Relay,
  ) {}

  /** An address that no page has had, which questions go to from now on. */
  fresh(page: Page): string {
    this.page = page;
    this.key = `${this.player.key}-${++this.#visits}`;
    return this.site.url(page, this.key);
  }

  /** Opens a page and lets the tool look at it, as an agent would before it acts. */
  async visit(page: Page): Promise<void> {
    await this.player.call("open", this.fresh(page));
    await this.rest();
    await this.look();
  }

  /** Visits a page unless it is the open one. */
  async at(page: Page): Promise<void> {
    if (this.page !== page) await this.visit(page);
  }

  /** The tool's cheapest read of what is new. */
  look(): Promise<Timed> {
    return this.player.call("diff").catch((error) => {
      if (error instanceof Unsupported) return this.player.call("snapshot");
      throw error;
    });
  }

  /**
   * Acts, and throws unless the tool shows all of `words`. A tool that read too early reads again,
   * as an agent would, and that time counts. The floor shows nothing.
   */
  async show<Name extends keyof Calls>(
    words: string[],
    name: Name,
    ...args: Parameters<Calls[Name]>
  ): Promise<Sample> {
    let seen = await this.player.see(name, ...args);
    if (this.player.name === FLOOR) return seen;
    const missing = () => words.find((word) => !seen.text.includes(word));
    const told = !missing();
    for (let looks = 0; missing(); looks++) {
      if (looks === MORE_LOOKS) throw new Error(`it never showed "${missing()}": ${seen.text}`);
      const { ms, text, ended } = await this.look();
      seen = { ms: seen.ms + ms, text: `${seen.text}\n${text}`, ended };
    }
    return { ...seen, told };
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
