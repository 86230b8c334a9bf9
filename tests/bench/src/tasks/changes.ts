// Changes that reach further than the element that was clicked, or come later.

import { ORDERS } from "../pages/catalogue.js";
import type { Task } from "../scene.js";
import type { Page } from "../site.js";

/** One class changes a line of every card. The first and the last must be shown. */
function bodyClass(page: Page): Task {
  return async (scene) => {
    await scene.at(page);
    const unit = (await scene.ask('document.body.matches(".imperial")')) ? "kilos" : "pounds";
    const lines = `[...document.querySelectorAll(".${unit}")]`;
    const words = await scene.ask<string[]>(`[0, -1].map((it) => ${lines}.at(it).textContent)`);
    const sample = await scene.show(words, "click", await scene.target("units", "Change units"));
    await scene.confirm(`${lines}[0].checkVisibility()`);
    return sample;
  };
}

export const CHANGES: Record<string, Task> = {
  "a class on `body`": bodyClass("16,000 elements"),
  async "a re-render of 500 rows"(scene) {
    await scene.at("16,000 elements");
    const batch = (await scene.ask<number>("batch")) + 1;
    const words = [1, ORDERS].map((order) => `Order ${order} of batch ${batch}`);
    const button = await scene.target("refresh", "Refresh orders");
    const sample = await scene.show(words, "click", button);
    await scene.confirm(`batch === ${batch}`);
    return sample;
  },
  async "a menu opened by `:hover`"(scene) {
    await scene.at("16,000 elements");
    const menu = (await scene.ask('Help.matches(":hover")')) ? "Account" : "Help";
    const words = [1, 4].map((topic) => `${menu} topic ${topic}`);
    const sample = await scene.show(words, "hover", await scene.target(menu, menu));
    await scene.confirm(`${menu}.querySelector("ul").checkVisibility()`);
    return sample;
  },
  async "a late effect, from its coming"(scene) {
    await scene.at("16,000 elements");
    const number = (await scene.ask<number>("reports")) + 1;
    const report = { css: `#report${number}`, name: `Report ${number} is ready`, x: 0, y: 0 };
    const button = await scene.target("request", "Request a report");
    const sample = await scene.show([report.name], "clickAndWait", button, report);
    await scene.confirm(`reports === ${number}`);
    return { ...sample, ms: sample.ended - (await scene.ask<number>("came")) };
  },
};

export const FOREIGN_STYLES: Record<string, Task> = {
  "a class on `body`, with another origin's style sheet": bodyClass("foreign styles"),
};
