// Turns the value of an `eval` into plain data. This entry point runs in the page's own world.

const DEEPEST = 64;

/** @param outer The objects that `value` is nested in. */
function plain(value: unknown, outer: unknown[]): unknown {
  if (typeof value === "number") return Number.isFinite(value) ? value : String(value);
  if (["bigint", "symbol", "function"].includes(typeof value)) return String(value);
  if (typeof value !== "object" || value === null) return value;
  if (outer.includes(value)) return "[circular]";
  if (outer.length >= DEEPEST) throw new RangeError(`the value nests over ${DEEPEST} deep`);
  const object: { window?: unknown; toJSON?: unknown } = value;
  if (object.window === value) return "[window]";
  if (value instanceof Error || value instanceof RegExp) return String(value);
  if (value instanceof Node) return `<${value.nodeName.toLowerCase()}>`;
  const inner = (item: unknown) => plain(item, [...outer, value]);
  if (Symbol.iterator in value) {
    return [...(value as Iterable<unknown>)].map((item) => inner(item) ?? null);
  }
  if (typeof object.toJSON === "function") return inner(object.toJSON());
  const pairs = Object.entries(value).filter(([, item]) => item !== undefined);
  return Object.fromEntries(pairs.map(([key, item]) => [key, inner(item)]));
}

export async function main(value: unknown): Promise<unknown> {
  return plain(await value, []);
}
