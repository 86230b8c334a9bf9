// Actions over the slow link, each with its effect seen and its round trips counted.

import type { Sample, Scene, Task } from "../scene.js";

const TWENTY_CHARACTERS = "the quick brown hare";

async function counted(scene: Scene, work: () => Promise<Sample>): Promise<Sample> {
  if (!scene.relay) throw new Error("the tool is not on the link");
  const [sample, trips] = await scene.relay.count(work);
  return { ...sample, trips };
}

/** Enters `text` in the bake-off's field. */
function entering(call: "fill" | "type", text: string): Task {
  return async (scene) => {
    const field = await scene.target("name", "Name");
    const sample = await counted(scene, () => scene.show([text], call, field, text));
    await scene.confirm(`form[0].value.includes("${text}")`);
    return sample;
  };
}

function framed(count: 15 | 25): Record<string, Task> {
  const page = `${count} frames` as const;
  const widgets = Array.from({ length: count }, (_, index) => `Widget ${index + 1} is ready`);
  return {
    async [`open and see, ${page}`](scene) {
      const sample = await counted(scene, () => scene.show(widgets, "open", scene.fresh(page)));
      await scene.confirm(`frames.length === ${count}`);
      return sample;
    },
    async [`click and see, ${page}`](scene) {
      await scene.at(page);
      const words = `Counted ${(await scene.ask<number>("counts")) + 1}`;
      const button = await scene.target("count", "Tally");
      const sample = await counted(scene, () => scene.show([words], "click", button));
      await scene.confirm(`counted.textContent === "${words}"`);
      return sample;
    },
  };
}

export const LINK_INPUT: Record<string, Task> = {
  async "click and see"(scene) {
    const button = await scene.target("button", "Count");
    const sample = await counted(scene, () => scene.show(["Clicked 1"], "click", button));
    await scene.confirm('clicked.textContent === "Clicked 1"');
    return sample;
  },
  "fill and see": entering("fill", "Ada Lovelace"),
  "type 20 characters and see": entering("type", TWENTY_CHARACTERS),
};

export const LINK_FRAMES: Record<string, Task> = { ...framed(15), ...framed(25) };
