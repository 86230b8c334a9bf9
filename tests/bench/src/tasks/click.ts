// A click that changes one line, and a look at a page where nothing has changed.

import type { Scene, Task } from "../scene.js";
import type { Page } from "../site.js";

const COUNTER = `<div style="position: fixed; top: 0; right: 0; z-index: 999; background: white">
  <button id=count onclick="counted.textContent = 'Counted ' + ++window.counts">Tally</button>
  <span id=counted role=status>Counted 0</span></div>`;

/** Opens the page, and gives it a button that counts if it has none. */
async function withCounter(scene: Scene, page: Page): Promise<void> {
  await scene.at(page);
  if (await scene.ask("window.counts !== undefined")) return;
  await scene.ask(
    `window.counts = 0; document.body.insertAdjacentHTML("afterbegin", \`${COUNTER}\`)`,
  );
  await scene.rest();
  await scene.look();
}

export function clickAndSee(page: Page): Task {
  return async (scene) => {
    await withCounter(scene, page);
    const words = `Counted ${(await scene.ask<number>("counts")) + 1}`;
    const sample = await scene.show([words], "click", await scene.target("count", "Tally"));
    await scene.confirm(`counted.textContent === "${words}"`);
    return sample;
  };
}

/** A first `diff` must show a change, so that one which never looks at the page can't pass. */
export function idleDiff(page: Page): Task {
  return async (scene) => {
    await withCounter(scene, page);
    const words = await scene.ask<string>('counted.textContent = "Counted " + ++counts');
    await scene.show([words], "diff");
    await scene.rest();
    const sample = await scene.player.call("diff");
    if (sample.text.includes("Counted")) throw new Error(`it gave ${sample.text}`);
    return sample;
  };
}
