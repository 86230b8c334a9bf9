// What a page can do to an element with no mutation record: give it a listener or a shadow root.

import { apply, hook, on } from "./patch.ts";

/** The events that make an element something to act on. They mirror `listeners.rs`. */
const TYPES = new Set(
  (
    "click dblclick contextmenu mousedown mouseup pointerdown pointerup mouseenter mouseover " +
    "pointerenter pointerover drop wheel mousewheel"
  ).split(" "),
);
const NativeElement = Element;
const { getRootNode } = Node.prototype;

/** Goes up whenever an element may have gained or lost such a listener. */
export let listenerEdits = 0;

/** @param attached Is given each element of the document that gets a shadow root. */
export function hookElements(attached: (host: Element) => void) {
  const count = () => {
    listenerEdits++;
  };
  const endingByThemselves = new Set<string>();
  for (const name of ["addEventListener", "removeEventListener"]) {
    hook(EventTarget.prototype, name, (self, args, original) => {
      const result = original(args);
      const [type, , options] = args as [string, unknown, AddEventListenerOptions?];
      if (!TYPES.has(type) || !(self instanceof NativeElement)) return result;
      count();
      // Only plain values are looked at: a page counts the calls of its getters, to test the browser.
      const option = (key: string) =>
        options && Object.getOwnPropertyDescriptor(options, key)?.value;
      if (option("signal")) on(option("signal"), "abort", count);
      if (option("once") && !endingByThemselves.has(type)) {
        endingByThemselves.add(type);
        on(window, type, count, { capture: true, passive: true });
      }
      return result;
    });
  }
  for (const { prototype } of [HTMLElement, SVGElement]) {
    for (const type of TYPES) {
      const counted = (_: unknown, args: unknown[], original: (args: unknown[]) => unknown) => {
        count();
        return original(args);
      };
      hook(prototype, `on${type}`, counted, "set");
    }
  }
  hook(Element.prototype, "attachShadow", (self, args, original) => {
    const root = original(args) as ShadowRoot;
    // Every read goes through the shadow trees, and finds the open roots there.
    const tree = apply(getRootNode, self, [{ composed: root.mode === "closed" }]);
    if (tree === document) attached(self);
    return root;
  });
}
