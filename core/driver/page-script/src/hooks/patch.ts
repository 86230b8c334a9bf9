// Replacing the page's built-in functions, and putting them back.
//
// A replacement is a Proxy, so it has the name and length of the original, reads as native code, and
// throws what the original throws. What the hooks themselves call is taken here, before the page's
// scripts can replace it.

export const { apply } = Reflect;
export const now: () => number = performance.now.bind(performance);
const { addEventListener } = EventTarget.prototype;
const { then } = Promise.prototype;

/** Gets the call's `this` and arguments, and the function that goes on to the original. */
type Hook<This> = (self: This, args: unknown[], original: (args: unknown[]) => unknown) => unknown;

const restorers: (() => void)[] = [];
let removed = false;

/** Hooks a method, a getter or a setter, if this browser has it. */
export function hook<This extends object>(
  owner: This | undefined,
  name: string,
  around: Hook<This>,
  accessor: "get" | "set" = "get",
) {
  const before = owner && Object.getOwnPropertyDescriptor(owner, name);
  const slot = before?.get ? accessor : "value";
  if (!owner || !before?.configurable || typeof before[slot] !== "function") return;
  const replacement = new Proxy(before[slot], {
    apply: (target, self, args) =>
      removed ? apply(target, self, args) : around(self, args, (it) => apply(target, self, it)),
  });
  Object.defineProperty(owner, name, { ...before, [slot]: replacement });
  restorers.push(() => {
    // If the page has wrapped it since, it stays inside that wrapper and only passes calls on.
    const current = Object.getOwnPropertyDescriptor(owner, name);
    if (current?.[slot] === replacement) Reflect.defineProperty(owner, name, before);
  });
}

export function removeHooks() {
  removed = true;
  for (const restore of restorers.splice(0)) restore();
}

export function on(
  target: EventTarget,
  type: string,
  listener: (event: Event) => void,
  options?: AddEventListenerOptions,
) {
  apply(addEventListener, target, [type, (event: Event) => removed || listener(event), options]);
}

/** A promise that ends as `promise` does, once `first` has run. A rejection stays unhandled. */
export function after(promise: unknown, first: () => void): unknown {
  if (!(promise instanceof NativePromise)) return promise;
  const pass = (value: unknown) => {
    first();
    return value;
  };
  const rethrow = (reason: unknown) => {
    throw pass(reason);
  };
  return apply(then, promise, [pass, rethrow]);
}

const NativePromise = (async () => {})().constructor;
