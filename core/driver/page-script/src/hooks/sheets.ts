// Edits of style sheets by script, which make no mutation record.

import { hook } from "./patch.ts";

/** Goes up with each edit. Null once the page holds a part of a rule, which it can edit unseen. */
export let sheetEdits: number | null = 0;

export function hookSheets() {
  const counted = (_: unknown, args: unknown[], original: (args: unknown[]) => unknown) => {
    if (sheetEdits !== null) sheetEdits++;
    return original(args);
  };
  const handedOut: typeof counted = (_, args, original) => {
    sheetEdits = null;
    return original(args);
  };
  const editing = "insertRule deleteRule addRule removeRule replace replaceSync".split(" ");
  const kinds = "StyleSheet GroupingRule StyleRule NestedDeclarations MediaRule ImportRule";
  for (const kind of kinds.split(" ")) {
    const prototype: object | undefined = Reflect.get(window, `CSS${kind}`)?.prototype;
    for (const name of editing) hook(prototype, name, counted);
    hook(prototype, "selectorText", counted, "set");
    for (const name of ["style", "styleMap", "media"]) hook(prototype, name, handedOut);
  }
}
