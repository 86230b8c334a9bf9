// What the current build offers, as lists of names. Each list has a file in `v1/names`.

import { createRequire } from "node:module";
import { connect } from "../mcp/fixture.mjs";
import { PYTHON, run } from "../node/stage.mjs";
import { json, tabhand } from "./shell.mjs";

const { commands, errorCodes, failure } = await json("commands");
/** Members that the package's types hide. */
const INTERNAL = ["constructor", "invoke", "picture"];
const required = (it) => (it.required ? "!" : "");

/** `0=url:text!` is a required first positional; `wait=load` is a value that `wait` takes. */
function parameters({ aliases, positionals, params }) {
  const words = params.flatMap((it) => [
    `${it.positional ? `${positionals.indexOf(it.name)}=` : ""}${it.name}:${it.kind}${required(it)}`,
    ...it.choices.map((choice) => `${it.name}=${choice}`),
  ]);
  return [...aliases.map((alias) => `alias=${alias}`), ...words];
}

/** The flags in a command's help, which its parser writes. `--path=` takes a value. */
function flags(help) {
  return [...help.matchAll(/^ {2,6}(?:(-\w), )?(--[\w-]+)( <)?/gm)].flatMap(
    ([, short, long, value]) => [long + (value ? "=" : ""), ...(short ? [`${short}=${long}`] : [])],
  );
}

/** Lists the keys or values of `schema` under `subject`, and those of its parts under theirs. */
function describe(list, subject, schema) {
  const words = [...(schema.enum ?? []), ...("const" in schema ? [schema.const] : [])];
  for (const [key, value] of Object.entries(schema.properties ?? {})) {
    if ("const" in value) continue;
    const word = `${key}:${typeOf(list, `${subject}.${key}`, value)}`;
    // A key that may be left out is left out when it is null, whatever its schema allows.
    words.push(schema.required?.includes(key) ? word : `${word.replace("|null", "")}?`);
  }
  for (const variant of schema.oneOf ?? schema.anyOf ?? []) {
    const tag = Object.entries(variant.properties ?? {}).find(([, value]) => "const" in value);
    if (tag) describe(list, `${subject} with ${tag[0]}=${tag[1].const}`, variant);
    else describe(list, subject, variant);
  }
  if (!words.length && schema.type !== "object" && (schema.type || schema.$ref)) {
    words.push(typeOf(list, subject, schema));
  }
  list[subject] = [...(list[subject] ?? []), ...words.map(String)];
  for (const [name, part] of Object.entries(schema.$defs ?? {})) describe(list, name, part);
}

function typeOf(list, subject, schema) {
  const of = (part) => typeOf(list, subject, part);
  if (schema.$ref) return schema.$ref.split("/").at(-1);
  if (schema.anyOf) return schema.anyOf.map(of).join("|");
  if (schema.properties || schema.enum) describe(list, subject, schema);
  const inner = schema.prefixItems ?? [schema.items ?? schema.additionalProperties ?? []].flat();
  const type = [schema.type ?? "any"].flat().join("|");
  return inner[0] ? `${type}<${inner.map(of).join("|")}>` : type;
}

/** A module's exports, and the methods of its classes with the inherited ones. */
function exported(list, name, module) {
  const names = Object.keys(module).filter((it) => !/^(default|module\.exports)$/.test(it));
  list[name] = names.sort().map((it) => `${it}:${typeof module[it]}`);
  for (const it of names.filter((it) => /^[A-Z]/.test(it))) {
    const statics = Object.getOwnPropertyNames(module[it]).map((key) => `${it}.${key}`);
    const methods = new Set(statics.filter((key) => !/\.(length|name|prototype)$/.test(key)));
    if (module[it].prototype?.[Symbol.asyncDispose]) methods.add("[Symbol.asyncDispose]");
    let owner = module[it].prototype;
    while (owner && ![Object, Error].includes(owner.constructor)) {
      for (const key of Object.getOwnPropertyNames(owner)) methods.add(key);
      owner = Object.getPrototypeOf(owner);
    }
    list[`${it} of ${name}`] = [...methods].filter((key) => !INTERNAL.includes(key)).sort();
  }
}

export const SURFACE = {
  commands: () => Object.fromEntries(commands.map((it) => [it.name, parameters(it)])),

  async flags() {
    const list = {};
    for (const { name } of commands) {
      const { stdout } = await tabhand(...name.split(" "), "--help");
      list[name] = flags(stdout);
    }
    return list;
  },

  results() {
    const list = { "error codes": errorCodes };
    describe(list, "a failure", failure);
    for (const { name, output } of commands) describe(list, name, output);
    return list;
  },

  async mcp(t) {
    const { tools } = await (await connect(t)).client.listTools();
    const words = ({ inputSchema, annotations }) => [
      ...(annotations?.readOnlyHint ? ["(read-only)"] : []),
      ...Object.entries(inputSchema.properties).flatMap(([key, value]) => [
        key + required({ required: inputSchema.required?.includes(key) }),
        ...(value.enum ?? []).map((choice) => `${key}=${choice.replaceAll(" ", ":")}`),
      ]),
    ];
    return Object.fromEntries(tools.map((tool) => [tool.name, words(tool)]));
  },

  async npm() {
    const [list, require] = [{}, createRequire(import.meta.url)];
    for (const name of ["tabhand", "tabhand/wasm", "tabhand/wasm/manual"]) {
      exported(list, `import ${name}`, await import(name));
    }
    for (const name of ["tabhand", "tabhand/wasm"])
      exported(list, `require ${name}`, require(name));
    const { exports, bin } = require("tabhand/package.json");
    return { ...list, exports: Object.keys(exports), bin: Object.keys(bin) };
  },

  python: async () => JSON.parse((await run(PYTHON, ["tests/release/exports.py"])).stdout),
};
