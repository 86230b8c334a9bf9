// Random calls go through `contract argv` and then oclif's own router and parser.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { isDeepStrictEqual } from "node:util";
import { MADE_UP, REAL, SEED } from "./clis.mjs";
import { judge, manifestOf, ROOT_ID } from "./oclif.mjs";
import { Random, randomCall } from "./random.mjs";
import { buildAll } from "./tabhand.mjs";

const CALLS_EACH = 40;

/** The flags that the command should see. */
function expectedFlags(command, call, json) {
  const declared = (name, type) => command.flags?.[name]?.type === type;
  const flags = { ...call.flags };
  if (call.mode && declared(call.mode, "boolean")) flags[call.mode] = true;
  if (call.session && declared("session", "option")) {
    flags.session = command.flags.session.multiple ? [call.session] : call.session;
  }
  if (json && declared("json", "boolean")) flags.json ??= true;
  return flags;
}

function positionals(call) {
  return [...Object.values(call.args).flat(), ...(call.rest ?? [])];
}

function matches(read, id, command, call, json) {
  const rest = call.rest ?? [];
  const isToken = (word) => word !== "--" || command["--"] !== false;
  return (
    read.id === id &&
    isDeepStrictEqual(read.flags, expectedFlags(command, call, json)) &&
    isDeepStrictEqual(read.positionals, positionals(call).filter(isToken)) &&
    read.argv.includes("--") === positionals(call).includes("--") &&
    Object.entries(command.args ?? {}).every(([name, arg]) =>
      isDeepStrictEqual(read.args[name], call.args[name] ?? arg.default),
    ) &&
    (rest.length === 0 || isDeepStrictEqual(read.argv.slice(-rest.length), rest))
  );
}

/** Argvs that a person would try for a call. */
function attempts(id, command, call, json, spaced) {
  const spell = (join) =>
    Object.entries(expectedFlags(command, call, json)).flatMap(([name, value]) => {
      if (typeof value === "boolean") return value ? `--${name}` : `--no-${name}`;
      return [value].flat().flatMap((one) => join(`--${name}`, one));
    });
  const start = id === ROOT_ID ? [] : spaced ? id.split(":") : [id];
  return [spell((flag, one) => [flag, one]), spell((flag, one) => `${flag}=${one}`)].flatMap(
    (flags) => [
      [...start, ...positionals(call), ...flags],
      [...start, ...flags, ...positionals(call)],
      [...start, ...flags, "--", ...positionals(call)],
    ],
  );
}

async function differential(t, folder, { source = folder, everyCommand = false } = {}) {
  const random = new Random(SEED);
  const manifest = manifestOf(folder);
  const oclif = await judge(folder);
  const ids = Object.keys(manifest.commands);
  const cases = ids.flatMap((id) =>
    random.repeat(CALLS_EACH, CALLS_EACH, () => [id, randomCall(random, manifest, id)]),
  );
  const built = buildAll(
    source,
    cases.map(([, call]) => call),
  );
  assert.equal(built.length, cases.length);
  const spaced = built.some((argv, index) => argv[1] === cases[index][0].split(":")[1]);
  const passed = [];
  for (const [index, [id, call]] of cases.entries()) {
    const command = manifest.commands[id];
    const works = async (argv, json) => {
      const read = await oclif(argv, { env: call.env, despiteHelp: call.flags.help }).catch(
        () => ({}),
      );
      return matches(read, id, command, call, json);
    };
    const firstThatWorks = async (json) => {
      for (const argv of attempts(id, command, call, json, spaced)) {
        if (await works(argv, json)) return argv;
      }
    };
    const context = JSON.stringify({ call, built: built[index], command });
    if (!Array.isArray(built[index])) {
      assert.equal(built[index].code, "invalid_input", context);
      // With only a manifest, the guards also cover a separator that the CLI may not have.
      if (source !== folder) continue;
      // `--json` gives way to flags that exclude it, but not to a positional that repeats it.
      const givesWay = !positionals(call).includes("--json");
      const missed = (await firstThatWorks(true)) ?? (await firstThatWorks(!givesWay));
      assert.equal(
        missed,
        undefined,
        `refused, though ${JSON.stringify(missed)} works: ${context}`,
      );
    } else if (await works(built[index], true)) {
      passed.push(id);
    } else {
      assert.ok(await works(built[index], false), `read back differently: ${context}`);
      assert.equal(await firstThatWorks(true), undefined, `--json was left out: ${context}`);
      passed.push(id);
    }
  }
  if (everyCommand) assert.deepEqual([...new Set(passed)], ids);
  assert.ok(
    ids.length === 1 || passed.length > cases.length / 5,
    `only ${passed.length} were built`,
  );
  t.diagnostic(`${ids.length} commands: ${passed.length} read back, of ${cases.length} calls`);
}

for (const [name, folder] of REAL) {
  test(`every command of ${name} reads back`, (t) =>
    differential(t, folder, { everyCommand: true }));
}

for (const [name, folder] of MADE_UP) {
  test(`a made-up CLI with ${name} reads back`, (t) => differential(t, folder));
}

for (const [name, folder] of MADE_UP.slice(0, 2)) {
  test(`a CLI with ${name} reads back from its manifest alone`, (t) =>
    differential(t, folder, { source: join(folder, "oclif.manifest.json") }));
}
