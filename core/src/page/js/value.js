// Turns the value of an `eval` into plain data. Unlike its neighbours, it runs in the page's world.

/** @this {unknown} */
async function plainValue() {
  const deepest = 64;
  /**
   * @param {any} value
   * @param {unknown[]} outer
   * @returns {unknown}
   */
  const plain = (value, outer) => {
    if (typeof value === "number") return Number.isFinite(value) ? value : String(value);
    if (["bigint", "symbol", "function"].includes(typeof value)) return String(value);
    if (typeof value !== "object" || value === null) return value;
    if (outer.includes(value)) return "[circular]";
    if (outer.length >= deepest) throw new RangeError(`the value nests over ${deepest} deep`);
    if (value.window === value) return "[window]";
    if (value instanceof Error || value instanceof RegExp) return String(value);
    if (value instanceof Node) return `<${value.nodeName.toLowerCase()}>`;
    const inner = (/** @type {unknown} */ item) => plain(item, [...outer, value]);
    if (Symbol.iterator in value) return [...value].map((item) => inner(item) ?? null);
    if (typeof value.toJSON === "function") return inner(value.toJSON());
    const pairs = Object.entries(value).filter(([, item]) => item !== undefined);
    return Object.fromEntries(pairs.map(([key, item]) => [key, inner(item)]));
  };
  return plain(await this, []);
}
