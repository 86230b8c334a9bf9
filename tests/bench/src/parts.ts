// The parts of a run: which tasks each has, and which surfaces it gives them to.

import type { Suite } from "./suite.js";
import { FLOOR, SURFACES, surfaceNamed } from "./surfaces/index.js";
import { NAVIGATION, READS, TABS, TITLE } from "./tasks/commands.js";
import { LARGE_CLICK, SMALL_CLICK, SNAPSHOTS } from "./tasks/documents.js";
import { BAKEOFF, INPUT } from "./tasks/input.js";
import { LINK_FRAMES, LINK_INPUT } from "./tasks/link.js";
import { coldStart } from "./tasks/start.js";

interface Part {
  /** Those that play unless `--surface` names others. */
  surfaces: string[];
  play(suite: Suite, surfaces: string[]): Promise<void>;
}

const ALL = Object.keys(SURFACES);

export const PARTS: Record<string, Part> = {
  commands: {
    surfaces: ALL,
    play: (suite, surfaces) =>
      suite.withSeats(surfaces, "own", async (seats) => {
        await suite.play(seats, "commands", NAVIGATION);
        await suite.play(seats, "commands", { ...INPUT, ...READS }, { anew: true });
        await suite.play(seats, "commands", TABS);
      }),
  },
  warm: {
    surfaces: ALL,
    play: (suite, surfaces) =>
      suite.withSeats(surfaces, "own", async (seats) => {
        await suite.play(seats, "commands", { ...SMALL_CLICK, ...TITLE }, { repeat: true });
      }),
  },
  bakeoff: {
    surfaces: ALL,
    play: (suite, surfaces) =>
      suite.withSeats(surfaces, "own", (seats) =>
        suite.play(seats, "bakeoff", BAKEOFF, { anew: true }),
      ),
  },
  documents: {
    surfaces: ALL,
    play: (suite, surfaces) =>
      suite.withSeats(surfaces, "own", async (seats) => {
        await suite.play(seats, "snapshots", SNAPSHOTS);
        for (const seat of seats) suite.memoryMb[seat.name] = seat.memory();
        await suite.play(seats, "snapshots", LARGE_CLICK, { repeat: true });
      }),
  },
  trips: {
    surfaces: ["tabhand CLI", "Playwright", FLOOR],
    async play(suite, surfaces) {
      // One at a time, since each browser has a process for every frame.
      for (const surface of surfaces.filter((it) => surfaceNamed(it).attaches)) {
        await suite.withSeats([surface], "remote", async (seats) => {
          await suite.play(seats, "link", LINK_INPUT, { anew: true });
          await suite.play(seats, "link", LINK_FRAMES);
        });
      }
    },
  },
  start: {
    surfaces: ALL,
    play: (suite, surfaces) =>
      suite.playCold(
        surfaces,
        "commands",
        "cold start to first snapshot",
        coldStart(suite.options.tabhand),
      ),
  },
};
