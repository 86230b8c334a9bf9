// Usage: node scripts/package/wasm-order.mjs INPUT.wasm OUTPUT.wasm
// gzip looks back only 32 KB, so a wasm file packs better when like functions stand together. This
// names each function by its place in such an order, for wasm-opt's --reorder-functions-by-name.

import { readFileSync, writeFileSync } from "node:fs";

const WINDOW = 24_000;
/** Functions are compared by their runs of this many bytes. */
const RUN = 6;
/** A run that more functions than this have tells nothing about any of them. */
const COMMON = 60;
const CODE_SECTION = 10;

const [input = "", output = ""] = process.argv.slice(2);
const file = readFileSync(input);
let at = 8;

function number() {
  let value = 0;
  for (let shift = 0; ; shift += 7) {
    const byte = file[at++] ?? 0;
    value |= (byte & 127) << shift;
    if (byte < 128) return value;
  }
}

/**
 * @param {number} value
 * @returns {number[]}
 */
function encoded(value) {
  return value < 128 ? [value] : [(value & 127) | 128, ...encoded(value >> 7)];
}

/** @param {number[]} bytes */
function sized(bytes) {
  return [...encoded(bytes.length), ...bytes];
}

function functionBodies() {
  while (file[at++] !== CODE_SECTION) {
    const size = number();
    at += size;
  }
  number();
  return Array.from({ length: number() }, () => {
    const size = number();
    at += size;
    return file.subarray(at - size, at);
  });
}

/**
 * Always takes next the function that has the greatest share of its runs in the window.
 * @param {Buffer[]} bodies
 */
function order(bodies) {
  /** @typedef {{ holders: Part[], inWindow: number }} Run */
  /** @typedef {{ index: number, size: number, runs: Run[], shared: number }} Part */
  /** @type {Map<number, Run>} */
  const runs = new Map();
  const parts = bodies.map((body, index) => {
    /** @type {Part} */
    const part = { index, size: body.length, runs: [], shared: 0 };
    for (let start = 0; start + RUN <= body.length; start++) {
      const key = body.readUIntLE(start, RUN);
      const run = runs.get(key) ?? { holders: [], inWindow: 0 };
      if (run.holders.at(-1) === part) continue;
      runs.set(key, run);
      run.holders.push(part);
      part.runs.push(run);
    }
    return part;
  });
  const count = (/** @type {Part} */ part, /** @type {1 | -1} */ change) => {
    for (const run of part.runs) {
      const before = run.inWindow > 0;
      run.inWindow += change;
      if (before === run.inWindow > 0 || run.holders.length > COMMON) continue;
      for (const holder of run.holders) holder.shared += change;
    }
    return part.size * change;
  };
  const share = (/** @type {Part} */ part) => part.shared / (part.size + 40);
  const left = new Set(parts);
  /** @type {Part[]} */
  const placed = [];
  for (let [oldest, held] = [0, 0]; left.size > 0; ) {
    const next = [...left].reduce((best, part) => (share(part) > share(best) ? part : best));
    left.delete(next);
    placed.push(next);
    held += count(next, 1);
    while (held > WINDOW && oldest < placed.length - 1) {
      held += count(/** @type {Part} */ (placed[oldest++]), -1);
    }
  }
  return placed.map((part) => part.index);
}

const imports = WebAssembly.Module.imports(new WebAssembly.Module(file));
const imported = imports.filter(({ kind }) => kind === "function").length;
const names = order(functionBodies())
  .map((index, place) => ({ index: imported + index, name: `f${String(place).padStart(6, "0")}` }))
  .sort((a, b) => a.index - b.index)
  .map(({ index, name }) => [...encoded(index), ...sized([...Buffer.from(name)])]);
const section = [
  ...sized([...Buffer.from("name")]),
  1,
  ...sized([...encoded(names.length), ...names.flat()]),
];
writeFileSync(output, Buffer.concat([file, Buffer.from([0, ...sized(section)])]));
