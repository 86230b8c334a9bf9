// The judge: the real @oclif/core, routing and parsing an argv for a CLI that a manifest describes.

import { mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

const require = createRequire(import.meta.url);
const { Args, Config, Flags, Parser } = require("@oclif/core");
const { normalizeArgv } = require("@oclif/core/help");
const { helpAddition, versionAddition } = require(
  join(dirname(require.resolve("@oclif/core")), "main.js"),
);

export const ROOT_ID = "Symbol(SINGLE_COMMAND_CLI)";

export function installed(name) {
  return fileURLToPath(new URL(`node_modules/${name}`, import.meta.url));
}

export function manifestOf(folder) {
  return JSON.parse(readFileSync(join(folder, "oclif.manifest.json"), "utf8"));
}

/** A package folder for a made-up CLI, under `parent`. */
export function writePackage(commands, oclif, parent = tmpdir()) {
  const folder = mkdtempSync(join(parent, "cli-"));
  const version = "1.0.0";
  const entries = Object.entries(commands).map(([id, command]) => [id, { id, ...command }]);
  const manifest = { version, commands: Object.fromEntries(entries) };
  writeFileSync(join(folder, "package.json"), JSON.stringify({ name: "made-up", version, oclif }));
  writeFileSync(join(folder, "oclif.manifest.json"), JSON.stringify(manifest));
  return folder;
}

/** Gives a function that reads an argv as the CLI in `folder` would, and throws where it would. */
export async function judge(folder) {
  const config = await Config.load({ root: folder, userPlugins: false, devPlugins: false });
  const ids = new Map(config.plugins.get(config.name).commands.map((c) => [c.flags, c.id]));
  return async (given, { env = {}, despiteHelp = false } = {}) => {
    const argv = config.isSingleCommandCLI ? [ROOT_ID, ...given] : [...given];
    const [name, ...words] = normalizeArgv(config, argv);
    const help = versionAddition(argv, config) || helpAddition(argv, config);
    if (help && !despiteHelp) return { help };
    const command = config.findCommand(name, { must: true });
    Object.assign(process.env, env);
    try {
      return { id: ids.get(command.flags), ...explicit(await Parser.parse(words, input(command))) };
    } finally {
      for (const variable of Object.keys(env)) delete process.env[variable];
    }
  };
}

function input(command) {
  const map = (all, make) =>
    Object.fromEntries(Object.entries(all ?? {}).map(([name, one]) => [name, make(one)]));
  return {
    "--": command["--"],
    strict: command.strict,
    args: map(command.args, (arg) => Args.string({ ...arg, ignoreStdin: true })),
    flags: map(command.flags, (flag) =>
      (flag.type === "boolean" ? Flags.boolean : Flags.string)(withPredicates(flag)),
    ),
  };
}

/** A manifest loses `when` predicates. These stand-ins are the most lenient ones. */
function withPredicates(flag) {
  const relationships = flag.relationships?.map(({ type, flags }) => ({
    type,
    flags: flags.map((one) => (one.name ? { ...one, when: async () => type === "some" } : one)),
  }));
  return { ...flag, relationships };
}

/** What the argv itself gave, without defaults and environment variables. */
function explicit({ args, argv, flags, raw }) {
  const spoken = new Set(raw.map((token) => token.flag));
  const positionals = raw.filter((token) => token.type === "arg").map((token) => token.input);
  const given = Object.entries(flags).filter(([name]) => spoken.has(name));
  return { args, argv, flags: Object.fromEntries(given), positionals };
}
