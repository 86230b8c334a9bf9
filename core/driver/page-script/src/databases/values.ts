// The values that IndexedDB holds, as JSON. The spelling is that of Playwright's storage state, with
// `blob` added for what that lacks.

export type Encoded = string | number | boolean | null | Tagged | Collection;

/** An array, an object, a map or a set, by its initial. Keys and values alternate after it. */
type Collection = ["a" | "o" | "m" | "s", ...Encoded[]];

interface Tagged {
  /** A value that JSON lacks, by its name. */
  v?: string;
  d?: string;
  bi?: string;
  u?: string;
  r?: { p: string; f: string };
  e?: { n: string; m: string };
  /** A typed array's bytes and kind, and an `ArrayBuffer`'s bytes. */
  ta?: { b: string; k: string };
  ab?: { b: string };
  blob?: { b: string; type: string; name?: string };
  /** A later mention of a collection, by its number. They are counted from 1 as they begin. */
  ref?: number;
  /** An array or an object with its number, as older versions of Playwright write them. */
  a?: Encoded[];
  o?: { k: string; v: Encoded }[];
  id?: number;
}

const NAMED: Record<string, unknown> = {
  ...{ undefined, null: null, NaN: Number.NaN },
  ...{ Infinity: Infinity, "-Infinity": -Infinity, "-0": -0 },
};
const TYPED: Record<string, new (buffer: ArrayBuffer) => ArrayBufferView> = {
  ...{ i8: Int8Array, ui8: Uint8Array, ui8c: Uint8ClampedArray, i16: Int16Array },
  ...{ ui16: Uint16Array, i32: Int32Array, ui32: Uint32Array, f32: Float32Array },
  ...{ f64: Float64Array, bi64: BigInt64Array, bui64: BigUint64Array },
};

function toBase64(buffer: ArrayBufferLike, from?: number, length?: number) {
  return btoa(
    Array.from(new Uint8Array(buffer, from, length), (it) => String.fromCharCode(it)).join(""),
  );
}

function fromBase64(text: string) {
  return Uint8Array.from(atob(text), (it) => it.charCodeAt(0)).buffer;
}

/** Throws a `TypeError` at what can't leave the browser, such as a `CryptoKey`. */
export async function encode(value: unknown, seen = new Map<unknown, number>()): Promise<Encoded> {
  const name = Object.keys(NAMED).find((it) => Object.is(NAMED[it], value));
  if (name) return { v: name };
  if (typeof value === "bigint") return { bi: String(value) };
  if (typeof value !== "object" || value === null) return value as Encoded;
  if (value instanceof Date) return { d: value.toJSON() ?? "" };
  if (value instanceof RegExp) return { r: { p: value.source, f: value.flags } };
  if (value instanceof Error) return { e: { n: value.name, m: value.message } };
  if (value instanceof ArrayBuffer) return { ab: { b: toBase64(value) } };
  const k = Object.keys(TYPED).find((it) => value.constructor === TYPED[it]);
  if (k && ArrayBuffer.isView(value)) {
    return { ta: { b: toBase64(value.buffer, value.byteOffset, value.byteLength), k } };
  }
  if (value instanceof Blob) {
    const b = toBase64(await value.arrayBuffer());
    return { blob: { b, type: value.type, name: (value as File).name } };
  }
  if (seen.has(value)) return { ref: seen.get(value) };
  seen.set(value, seen.size + 1);
  const each = async (items: Iterable<unknown>) => {
    const encoded: Encoded[] = [];
    for (const item of items) encoded.push(await encode(item, seen));
    return encoded;
  };
  if (Array.isArray(value)) return ["a", ...(await each(value))];
  if (value instanceof Map) return ["m", ...(await each([...value].flat()))];
  if (value instanceof Set) return ["s", ...(await each(value))];
  if (Object.getPrototypeOf(value) !== Object.prototype)
    throw new TypeError(value.constructor.name);
  return ["o", ...(await each(Object.entries(value).flat()))];
}

function collect([kind, ...items]: Collection, seen: Map<unknown, unknown>, id = seen.size + 1) {
  const made = { a: [], o: {}, m: new Map(), s: new Set() }[kind];
  seen.set(id, made);
  const parts = items.map((item) => decode(item, seen));
  // Not an assignment, to which `__proto__` is no ordinary key.
  const open = { writable: true, enumerable: true, configurable: true };
  parts.forEach((part, at) => {
    if (Array.isArray(made)) (made as unknown[]).push(part);
    else if (made instanceof Set) made.add(part);
    else if (at % 2 === 0) return;
    else if (made instanceof Map) made.set(parts[at - 1], part);
    else Object.defineProperty(made, String(parts[at - 1]), { value: part, ...open });
  });
  return made;
}

export function decode(value: Encoded, seen = new Map<unknown, unknown>()): unknown {
  if (typeof value !== "object" || value === null) return value;
  if (Array.isArray(value)) return collect(value, seen);
  const { v, d, bi, u, r, e, ta, ab, blob, a, o, id, ref } = value;
  if (v !== undefined) return NAMED[v];
  if (d !== undefined) return new Date(d);
  if (bi !== undefined) return BigInt(bi);
  if (u !== undefined) return u;
  if (ref !== undefined) return seen.get(ref);
  if (r) return new RegExp(r.p, r.f);
  if (e) return Object.assign(new Error(e.m), { name: e.n });
  if (ab) return fromBase64(ab.b);
  if (ta) return new (TYPED[ta.k] ?? Uint8Array)(fromBase64(ta.b));
  if (blob) {
    const parts = [fromBase64(blob.b)];
    return blob.name === undefined ? new Blob(parts, blob) : new File(parts, blob.name, blob);
  }
  if (a) return collect(["a", ...a], seen, id);
  if (o) return collect(["o", ...o.flatMap(({ k, v }) => [k, v])], seen, id);
  throw new TypeError("a value is spelt in an unknown way");
}
