// Input on the bake-off's page: as bare commands, and as the bake-off's eleven tasks.

import type { Player } from "../player.js";
import type { Scene, Task } from "../scene.js";
import type { Timed } from "../worker.js";

interface Deed {
  run(act: Player["call"], scene: Scene): Promise<Timed>;
  /** The events that the page must have logged, each as `kind target`. */
  events: string[];
  /** What the page must say afterwards, and what a reader should be told. */
  effect: string;
  words: RegExp;
}

const shows = (words: string) => ({
  effect: `document.body.innerText.includes("${words}")`,
  words: new RegExp(words),
});
const revealed = {
  effect: "archive.checkVisibility()",
  words: /button "?Archive|"Archive"|: Archive$/m,
};
const clicks = (id: string) => [`pointerdown ${id}`, `click ${id}`];

const DEEDS = {
  button: {
    run: async (act, scene) => act("click", await scene.target("button", "Count")),
    events: clicks("button"),
    ...shows("Clicked 1"),
  },
  "canvas click": {
    async run(act, scene) {
      const { x, y } = await scene.target("canvas");
      return act("clickAt", { x: x + 1, y: y + 10 });
    },
    events: clicks("canvas"),
    ...shows("Hit 101,60"),
  },
  "hover by element": {
    run: async (act, scene) => act("hover", await scene.target("row", "Hover over me")),
    events: ["pointerenter row"],
    ...revealed,
  },
  "move away by point": {
    run: (act) => act("hoverAt", { x: 8, y: 8 }),
    events: ["pointermove page"],
    effect: "!archive.checkVisibility()",
    words: /^(?![\s\S]*button "?Archive")|^- .*Archive|remove/,
  },
  "hover by point": {
    run: async (act, scene) => act("hoverAt", await scene.target("row")),
    events: ["pointerenter row"],
    ...revealed,
  },
  "revealed button": {
    run: async (act, scene) => act("click", await scene.target("archive", "Archive")),
    events: clicks("archive"),
    ...shows("Archived 1"),
  },
  typing: {
    run: async (act, scene) => act("type", await scene.target("name", "Name"), "Ada"),
    events: ["keydown name", "input name"],
    effect: 'form[0].value === "Ada"',
    words: /Ada/,
  },
  Return: { run: (act) => act("press", "Enter"), events: ["submit form"], ...shows("Sent Ada") },
  "list scroll": {
    run: async (act, scene) => act("scroll", await scene.target("list", "Rows"), 240),
    events: ["wheel list"],
    ...shows("Top row 11"),
  },
  drag: {
    run: async (act, scene) =>
      act("drag", await scene.target("card", "Drag me"), await scene.target("tray", "Drop here")),
    events: ["dragstart card", "drop tray"],
    ...shows("Dropped Card"),
  },
  select: {
    run: async (act, scene) => act("select", await scene.target("colour", "Colour"), "Green"),
    events: ["change colour"],
    ...shows("Chose Green"),
  },
} satisfies Record<string, Deed>;

/** The command alone. Any kind of input will do. */
function bare({ run, effect }: Deed): Task {
  return async (scene) => {
    const timed = await run(scene.player.call.bind(scene.player), scene);
    await scene.confirm(effect);
    return timed;
  };
}

/** The command and a read of its effect. The input must be trusted. */
function proved({ run, events, effect, words }: Deed): Task {
  return async (scene) => {
    await scene.ask("inputLog.length = 0");
    const timed = await run(scene.player.see.bind(scene.player), scene);
    await scene.confirm(effect);
    const log = await scene.ask<{ kind: string; target: string; isTrusted: boolean }[]>("inputLog");
    const trusted = log.filter((it) => it.isTrusted).map((it) => `${it.kind} ${it.target}`);
    const missing = events.find((event) => !trusted.includes(event));
    if (missing) throw new Error(`the page got no trusted ${missing}`);
    return { ...timed, told: words.test(timed.text) };
  };
}

export const INPUT: Record<string, Task> = {
  click: bare(DEEDS.button),
  "click at a point": bare(DEEDS["canvas click"]),
  hover: bare(DEEDS["hover by element"]),
  scroll: bare(DEEDS["list scroll"]),
  type: bare(DEEDS.typing),
  press: bare(DEEDS.Return),
};

export const SCROLL_AND_SEE: Record<string, Task> = {
  async "scroll and see"(scene) {
    if (await scene.ask("list.scrollTop > 0")) {
      await scene.ask("list.scrollTop = 0");
      await scene.rest();
      await scene.look();
    }
    const sample = await scene.show(
      ["Top row 11"],
      "scroll",
      await scene.target("list", "Rows"),
      240,
    );
    await scene.confirm(DEEDS["list scroll"].effect);
    return sample;
  },
};

export const BAKEOFF = Object.fromEntries(
  Object.entries(DEEDS).map(([name, deed]) => [name, proved(deed)]),
);
