// Reading Rust's documentation pages.

import type { Scene, Task } from "../scene.js";
import type { Page } from "../site.js";

/** The page's own account of what a reader can see: each text node, and how many controls. */
const INVENTORY = `{
  const seen = (element) =>
    element.checkVisibility({ visibilityProperty: true }) && !element.closest("[aria-hidden=true]");
  const folded = (node) => node.parentElement.matches("details:not([open])");
  const texts = [];
  const walk = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  for (let node; (node = walk.nextNode()); ) {
    if (seen(node.parentElement) && !folded(node)) texts.push(node.data);
  }
  const controls = [...document.querySelectorAll("a[href], button, input, select, textarea")];
  ({ texts, controls: controls.filter(seen).length });
}`;
const CONTROL = /(?:^[-\s']*|\] |_\d+ )(?:link|button|textbox|searchbox|checkbox|combobox)\b/gm;

/** Tools escape and space text in their own ways, so only letters and digits are compared. */
function letters(text: string): string {
  return text.replace(/[^\p{L}\p{N}]/gu, "").toLowerCase();
}

async function kept(scene: Scene, snapshot: string) {
  const page = await scene.ask<{ texts: string[]; controls: number }>(INVENTORY);
  const held = letters(snapshot.replace(/\\(.)/g, (_, it) => ("nt".includes(it) ? "" : it)));
  const next = new Map<string, number>();
  const texts = page.texts.map(letters).filter(Boolean);
  // A text that the page has n times must be found n times.
  const found = texts.filter((text) => {
    const at = held.indexOf(text, next.get(text));
    next.set(text, at < 0 ? held.length : at + text.length);
    return at >= 0;
  });
  const controls = snapshot.match(CONTROL)?.length ?? 0;
  return {
    text: found.join("").length / texts.join("").length,
    controls: Math.min(1, controls / page.controls),
  };
}

/** The page navigates by itself, so that no tool can have read it as part of opening it. */
function firstRead(page: Page): Task {
  return async (scene) => {
    const { key } = scene;
    await scene.site.ask(key, `void setTimeout(() => location.assign("${scene.fresh(page)}"))`);
    await scene.rest();
    await scene.rest();
    const timed = await scene.player.call("snapshot");
    const shares = await kept(scene, timed.text);
    if (shares.text < 0.5) throw new Error(`it gave ${timed.text.slice(0, 200)}`);
    return { ...timed, kept: shares };
  };
}

export const SNAPSHOTS: Record<string, Task> = {
  "book page": firstRead("book"),
  "medium page": firstRead("medium"),
  "large page": firstRead("large"),
};
