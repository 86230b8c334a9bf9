// Seeded random calls, argvs and CLIs.

import { ROOT_ID } from "./oclif.mjs";

const PLAIN = ["a", "b", "two words", "7", "é日本😀", "http://x/?a=b&c", "./f.txt"];
// biome-ignore format: a table
const HOSTILE = [
  "", " ", "-", "--", "-5", "-1.5", "-.5", "-x", "-h", "--help", "--version", "--json", "--bogus",
  "--bogus=1", "--constructor", "=", "a=b", "a:b", "a,b", "a\\,b", "a\\", " pad ", '"q"', "'q'",
  "\"'q'\"", "l1\nl2", " l1\nl2", "$(x) `y` *", "\ufeffa", "a;b",
];

export class Random {
  constructor(seed) {
    this.state = seed;
  }

  /** Mulberry32. */
  next() {
    this.state = (this.state + 0x6d2b79f5) | 0;
    let t = Math.imul(this.state ^ (this.state >>> 15), 1 | this.state);
    t = (t + Math.imul(t ^ (t >>> 7), 61 | t)) ^ t;
    return ((t ^ (t >>> 14)) >>> 0) / 2 ** 32;
  }

  chance(odds) {
    return this.next() < odds;
  }

  pick(list) {
    return list[Math.floor(this.next() * list.length)];
  }

  some(list, odds) {
    return list.filter(() => this.chance(odds));
  }

  repeat(least, most, make) {
    return Array.from({ length: least + Math.floor(this.next() * (most - least + 1)) }, make);
  }
}

/** Every way to write one of the command's flags. */
function flagWords(command) {
  return Object.entries(command.flags ?? {}).flatMap(([name, flag]) => {
    const long = [name, ...(flag.aliases ?? [])].flatMap((one) => [`--${one}`, `--no-${one}`]);
    const short = [flag.char, ...(flag.charAliases ?? [])].filter(Boolean);
    return [`--${name}`, ...long, ...short.flatMap((one) => [`-${one}`, `-${one}foo`])];
  });
}

function word(random, command, manifest, options) {
  if (options && random.chance(0.97)) return random.pick(options);
  const subcommands = Object.keys(manifest.commands).flatMap((id) => id.split(":").slice(1));
  const kinds = [PLAIN, PLAIN, PLAIN, HOSTILE, HOSTILE, flagWords(command), subcommands];
  return random.pick(random.pick(kinds)) ?? "c";
}

/** A call of the command `id`. Most are valid; oclif is the judge of which. */
export function randomCall(random, manifest, id) {
  const command = manifest.commands[id];
  const value = ({ multiple, options }) => {
    const one = () => word(random, command, manifest, options);
    return multiple ? random.repeat(1, 3, one) : one();
  };
  const call = {
    command: random.pick([id, ...(command.aliases ?? [])]),
    args: {},
    flags: {},
    env: {},
  };
  for (const [name, arg] of Object.entries(command.args ?? {})) {
    if (random.chance(arg.required ? 0.97 : 0.6)) call.args[name] = value(arg);
  }
  if (command.strict === false) call.rest = random.repeat(0, 3, () => value({}));
  const flags = Object.entries(command.flags ?? {});
  const odds = Math.min(0.5, (4 * random.next()) / flags.length);
  for (const [name, flag] of flags) {
    if (flag.env && random.chance(odds / 4)) {
      call.env[flag.env] = random.pick(flag.options ?? ["1", "no", ""]);
    }
    if (!random.chance(flag.required ? 0.95 : odds)) continue;
    call.flags[name] = flag.type === "boolean" ? !flag.allowNo || random.chance(0.5) : value(flag);
  }
  if (!("local" in call.flags || "remote" in call.flags) && random.chance(0.5)) {
    call.mode = random.pick(["local", "remote"]);
  }
  if (!("session" in call.flags) && random.chance(0.5)) call.session = random.pick(PLAIN);
  return call;
}

/** An argv as a careless person might write it. */
export function randomArgv(random, manifest, id) {
  const command = manifest.commands[id];
  const name = random.pick([id, ...(command.aliases ?? [])]);
  const options = [command.args, command.flags].flatMap((all) =>
    Object.values(all ?? {}).flatMap((one) => one.options ?? []),
  );
  const value = () => word(random, command, manifest, random.chance(0.3) && options[0] && options);
  const flag = () => random.pick(flagWords(command)) ?? "--x";
  const joined = () => `${flag()}${flag().slice(1)}`;
  const parts = [value, value, flag, () => [flag(), value()], () => `${flag()}=${value()}`, joined];
  const start = id === ROOT_ID ? [] : random.pick([[name], name.split(":")]);
  return [...start, ...random.repeat(0, 4, () => random.pick(parts)()).flat()];
}

const FLAG_NAMES = ["all", "json", "local", "name", "no-all", "remote", "session", "tag", "x"];

/** Commands that use what real manifests seldom do, under the given ids. */
export function randomCommands(random, ids) {
  const command = (id) => {
    const names = random.some(FLAG_NAMES, 0.5);
    const letters = ["a", "n", "s", "t", "x", "5", "v", "q", "j"];
    const flags = names.map((name) => [name, randomFlag(random, name, names, letters.shift())]);
    return {
      aliases: id !== ROOT_ID && random.chance(0.3) ? [`${id}-too`] : [],
      strict: random.chance(0.7),
      ...(random.chance(0.15) && { "--": false }),
      args: randomArgs(random),
      flags: Object.fromEntries(flags),
    };
  };
  return Object.fromEntries(ids.map((id) => [id, command(id)]));
}

function randomArgs(random) {
  const names = ["first", "second", "third"].slice(0, random.pick([0, 1, 2, 3]));
  const variadic = random.chance(0.35) && random.pick(names);
  const required = random.pick([0, 1, 2, 3]);
  const arg = (name, index) => ({
    required: variadic ? name !== variadic || random.chance(0.5) : index < required,
    multiple: name === variadic,
    ...(random.chance(0.15) && { options: ["one", "-two", "list"] }),
    ...(name !== variadic && random.chance(0.15) && { default: "dflt" }),
  });
  return Object.fromEntries(names.map((name, index) => [name, arg(name, index)]));
}

function randomFlag(random, name, names, letter) {
  const others = () => random.some(names, 0.4).filter((other) => other !== name);
  const maybe = (odds, keys) => random.chance(odds) && keys;
  const option = {
    type: "option",
    ...maybe(0.5, { multiple: true, ...maybe(0.5, { delimiter: random.pick([",", ";", " "]) }) }),
    ...maybe(0.2, { options: ["one", "-two", "a,b"] }),
    ...maybe(0.2, { default: "one" }),
  };
  const related = others().map((name) => (random.chance(0.2) ? { name } : name));
  const relationship = { type: random.pick(["all", "some", "none", "only"]), flags: related };
  return {
    ...random.pick([option, { type: "boolean", allowNo: random.chance(0.4) }]),
    ...maybe(0.5, { char: letter }),
    ...maybe(0.2, { aliases: [`${name}-too`], charAliases: [letter.toUpperCase()] }),
    ...maybe(0.1, { required: true }),
    ...maybe(0.3, { env: `MADE_UP_${name.replace("-", "_")}` }),
    ...maybe(0.08, { dependsOn: others() }),
    ...maybe(0.15, { exclusive: others() }),
    ...maybe(0.05, { combinable: others() }),
    ...maybe(0.15, { relationships: [relationship] }),
  };
}
