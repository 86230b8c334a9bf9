// The parts of a run: which tasks each has, and which surfaces it gives them to.

import type { Suite } from "./suite.js";
import { FLOOR, isPeer, SURFACES, surfaceNamed } from "./surfaces/index.js";
import { CHANGES, FOREIGN_STYLES } from "./tasks/changes.js";
import { clickAndSee, idleDiff } from "./tasks/click.js";
import { NAVIGATION, OPEN_AND_SEE, READS, TABS, TITLE } from "./tasks/commands.js";
import { SNAPSHOTS } from "./tasks/documents.js";
import { BAKEOFF, INPUT, SCROLL_AND_SEE } from "./tasks/input.js";
import { LINK_FRAMES, LINK_INPUT } from "./tasks/link.js";
import { coldStart } from "./tasks/start.js";

interface Part {
  /** Those that play unless `--surface` names others. */
  surfaces: string[];
  play(suite: Suite, surfaces: string[]): Promise<void>;
}

const ALL = Object.keys(SURFACES);
/** The other peers take seconds to read a large page. */
const QUICK = ["tabhand CLI", "agent-browser", "Playwright", FLOOR];
const SIZES = ["100 elements", "16,000 elements", "64,000 elements"] as const;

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
        const click = { "click and see, small page": clickAndSee("bakeoff") };
        for (const tasks of [{ ...click, ...TITLE }, SCROLL_AND_SEE, OPEN_AND_SEE]) {
          await suite.play(seats, "commands", tasks, { repeat: true });
        }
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
        const click = { "click and see, large page": clickAndSee("large") };
        await suite.play(seats, "snapshots", click, { repeat: true });
      }),
  },
  sizes: {
    surfaces: QUICK,
    play: (suite, surfaces) =>
      suite.withSeats(surfaces, "own", async (seats) => {
        // A peer's look at an idle page is the same whole read as after a click.
        const ours = seats.filter(({ name }) => !isPeer(name));
        for (const page of SIZES) {
          const click = { [`click and see, ${page}`]: clickAndSee(page) };
          await suite.play(seats, "sizes", click, { repeat: true });
          await suite.play(
            ours,
            "sizes",
            { [`idle diff, ${page}`]: idleDiff(page) },
            { repeat: true },
          );
        }
      }),
  },
  changes: {
    surfaces: QUICK,
    play: (suite, surfaces) =>
      suite.withSeats(surfaces, "own", async (seats) => {
        await suite.play(seats, "changes", CHANGES, { repeat: true });
        await suite.play(seats, "changes", FOREIGN_STYLES, { repeat: true });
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
