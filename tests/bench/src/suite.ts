// The order of a run. Within a round every task goes to each surface in turn, starting with a
// different one each round, so that a machine that drifts costs them all alike.

import { setTimeout as sleep } from "node:timers/promises";
import { printTrips } from "./link/print.js";
import { TimedOut } from "./player.js";
import { type Figures, figuresOf, type Results } from "./results.js";
import type { Sample, Scene, Task } from "./scene.js";
import { Seat } from "./seat.js";
import type { Site } from "./site.js";

type Attempt = Sample | Error;

export interface Options {
  rounds: number;
  /** tabhand's executable. */
  tabhand: string;
  /** Whether to print the protocol's methods in each round trip. */
  methods: boolean;
}

interface Manner {
  /** Whether each round begins on a new copy of the bake-off's page. */
  anew?: boolean;
  /** Whether a quick surface does each task several times a round. */
  repeat?: boolean;
}

/** Quick times turn on where in a frame they begin, so they need more samples than slow ones. */
const REPEATS = { most: 5, withinMs: 400 };

export class Suite {
  /** By group, then task, then surface. */
  readonly #attempts: Record<string, Record<string, Record<string, Attempt[]>>> = {};
  /** Counting tokens takes a while, so each surface's figures for a task are worked out once. */
  readonly #figures = new Map<Attempt[], Figures>();
  readonly memoryMb: Results["memoryMb"] = {};

  constructor(
    readonly site: Site,
    readonly options: Options,
  ) {}

  groups(): Results["groups"] {
    const map = <From, To>(from: Record<string, From>, change: (each: From) => To) =>
      Object.fromEntries(Object.entries(from).map(([key, each]) => [key, change(each)]));
    const figures = (attempts: Attempt[]) => {
      const known = this.#figures.get(attempts) ?? figuresOf(attempts);
      this.#figures.set(attempts, known);
      return known;
    };
    return map(this.#attempts, (tasks) => map(tasks, (surfaces) => map(surfaces, figures)));
  }

  async withSeats(
    surfaces: string[],
    browser: Seat["browser"],
    play: (seats: Seat[]) => Promise<void>,
  ): Promise<void> {
    const seats = surfaces.map((name) => new Seat(name, this.site, this.options.tabhand, browser));
    try {
      await play(seats);
    } finally {
      for (const seat of seats) await seat.close();
    }
  }

  async play(seats: Seat[], group: string, tasks: Record<string, Task>, manner: Manner = {}) {
    // A tool that can't start has that recorded by its first task, which tries again.
    for (const seat of seats) await seat.scene().catch(() => seat.close());
    for (let round = 0; round < this.options.rounds; round++) {
      for (const seat of manner.anew ? seats : []) await seat.renew();
      for (const [name, task] of Object.entries(tasks)) {
        let turns = rotated(seats, round).map((seat) => ({ seat, spent: 0 }));
        for (let again = 0; again < (manner.repeat ? REPEATS.most : 1); again++) {
          for (const turn of turns) {
            const attempt = await this.#attempt(turn.seat, group, name, task);
            turn.spent += attempt instanceof Error ? Infinity : attempt.ms;
          }
          turns = turns.filter(({ spent }) => spent < REPEATS.withinMs);
        }
      }
    }
  }

  /** Gives `task` a tool that has started nothing yet, each time. */
  async playCold(surfaces: string[], group: string, name: string, task: Task): Promise<void> {
    for (let round = 0; round < this.options.rounds; round++) {
      for (const surface of rotated(surfaces, round)) {
        await this.withSeats([surface], "unstarted", async ([seat]) => {
          await this.#attempt(seat, group, name, task);
        });
      }
    }
  }

  async #attempt(seat: Seat, group: string, name: string, task: Task): Promise<Attempt> {
    this.#attempts[group] ??= {};
    this.#attempts[group][name] ??= {};
    this.#attempts[group][name][seat.name] ??= [];
    const attempts = this.#attempts[group][name][seat.name];
    const last = attempts.at(-1);
    if (last instanceof TimedOut) return last;
    const paused = async (scene: Scene) => {
      // The last tool's browser may still be busy. An uneven pause also keeps every call from
      // starting at the same point of a frame.
      await sleep(40 + Math.random() * 17);
      return task(scene);
    };
    const attempt = await seat
      .scene()
      .then(paused)
      .catch((error: Error) => error);
    attempts.push(attempt);
    this.#figures.delete(attempts);
    if (attempt instanceof TimedOut) await seat.close();
    if (this.options.methods && "trips" in attempt) printTrips(`${seat.name}: ${name}`, attempt);
    return attempt;
  }
}

function rotated<T>(list: T[], by: number): T[] {
  return list.map((_, index) => list[(index + by) % list.length]);
}
