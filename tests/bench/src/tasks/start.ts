// From no browser to the first snapshot.

import { setTimeout as sleep } from "node:timers/promises";
import type { Task } from "../scene.js";

export function coldStart(tabhand: string): Task {
  return async (scene) => {
    const { player } = scene;
    await sleep(300);
    const steps = [await player.start(tabhand), await player.call("open", scene.fresh("bakeoff"))];
    if (!steps[1].text.includes("Top row 1")) steps.push(await player.call("snapshot"));
    const [text, ended] = [steps.map((step) => step.text).join(""), Date.now()];
    await scene.confirm("true");
    if (!text.includes("Top row 1")) throw new Error(`it gave ${text.slice(0, 200)}`);
    return { ms: steps.reduce((sum, step) => sum + step.ms, 0), text, ended };
  };
}
