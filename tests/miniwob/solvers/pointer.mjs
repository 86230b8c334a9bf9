// Dragging, and clicking on drawings.

import { numbers } from "./wording.mjs";

/** The middle of an element. */
async function centre(run, line) {
  const box = await run("get box", line);
  return ["x", "y"].map((key) => Number(box.match(new RegExp(`\\b${key}\\W+?(-?[\\d.]+)`))[1]));
}

async function dragBy(run, line, [right, down], inset = 0) {
  const [x, y] = await centre(run, line);
  await run("mouse drag", x - inset, y - inset, x + right, y + down);
}

export default {
  async "drag-box"({ page, run, submit }) {
    await run("drag", page.one(null, "s"), page.one(null, "L"));
    await submit();
  },

  async "drag-circle"({ task, page, run, submit }) {
    const ways = { left: [-20, 0], right: [20, 0], up: [0, -20], down: [0, 20] };
    await dragBy(run, page.one(null, /circle/), ways[task.match(/circle (\w+)/)[1]]);
    await submit();
  },

  async "drag-items"({ task, page, run }) {
    const items = page.all("listitem");
    const from = items.findIndex((item) => task.startsWith(`Drag ${item.name} `));
    const named = { top: 0, bottom: items.length - 1, up: from - 1, down: from + 1 };
    const to = named[task.match(/\b(top|bottom|up|down)\b/)?.[1]] ?? numbers(task)[0] - 1;
    await run("drag", items[from], items[to]);
  },

  async "drag-items-grid"({ task, page, run }) {
    const items = page.all("listitem");
    const from = items.findIndex((item) => task.startsWith(`Drag ${item.name} `));
    const step = { up: -3, down: 3, left: -1, right: 1 }[task.match(/(\w+) by one/)?.[1]];
    const third = (first, last) => (task.includes(first) ? 0 : task.includes(last) ? 2 : 1);
    const to = step ? from + step : 3 * third(" top", " bottom") + third("left", "right");
    await run("drag", items[from], items[to]);
  },

  async "drag-sort-numbers"({ page, run, look, submit }) {
    const sorted = page.all("listitem").sort((a, b) => a.name - b.name);
    for (const [place, item] of sorted.entries()) {
      const there = (await look()).all("listitem")[place];
      if (there.name !== item.name) await run("drag", item, there);
    }
    await submit();
  },

  async "resize-textarea"({ task, page, run, submit }) {
    const by = task.includes("larger") ? 15 : -15;
    const [edge, way] = task.includes("height") ? [/-s\b/, [0, by]] : [/-e\b/, [by, 0]];
    // The outer part of a handle is clipped away.
    await dragBy(run, page.one(null, edge), way, 3);
    await submit();
  },

  async "grid-coordinate"({ task, page, run }) {
    const [point] = task.match(/\(.*\)/);
    await run(
      "click",
      page.lines.find((line) => line.hint.includes(point)),
    );
  },

  async "ascending-numbers"({ page, run }) {
    const digits = page.all(null, /^\d$/).sort((a, b) => a.name - b.name);
    const places = [];
    for (const digit of digits) places.push(await centre(run, digit));
    // The first click covers the rest up.
    for (const place of places) await run("mouse click", ...place);
  },
};
