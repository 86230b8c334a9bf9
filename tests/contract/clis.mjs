// The CLIs that the differential tests run on: three real ones, and made-up ones of every kind.

import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { installed, ROOT_ID, writePackage } from "./oclif.mjs";
import { Random, randomCommands } from "./random.mjs";

export const SEED = Number(process.env.CONTRACT_SEED ?? 1);

export const scratch = mkdtempSync(join(tmpdir(), "tabhand-contract-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));

const random = new Random(SEED);
const ids = ["app", "db", "job", "log", "net", "run", "user", "web"].flatMap((topic) =>
  ["", ":a", ":list", ":list:b", ":new"].map((tail) => topic + tail),
);
const madeUp = (ids, oclif) => writePackage(randomCommands(random, ids), oclif, scratch);
const single = { commands: { strategy: "single", target: "./index.js" } };

export const REAL = ["browse", "oclif", "@shopify/cli"].map((name) => [name, installed(name)]);

export const MADE_UP = [
  ["colons", madeUp(ids, { commands: "./commands" })],
  ["spaces", madeUp(ids, { commands: "./commands", topicSeparator: " " })],
  ["-h", madeUp(ids, { commands: "./commands", topicSeparator: " ", additionalHelpFlags: ["-h"] })],
  ["a single command", madeUp([ROOT_ID], single)],
];
