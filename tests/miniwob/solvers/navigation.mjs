// Menus, dialogs, tabs, trees, pages of results and boxes that scroll.

import { places, quoted } from "./wording.mjs";

async function findLink({ task, page, run, look }) {
  for (const tab of page.all("tab")) {
    await run("click", tab);
    const [link] = (await look()).all("generic", quoted(task)[0]);
    if (link) return run("click", link);
  }
}

export default {
  "click-tab-2": findLink,
  "click-tab-2-hard": findLink,
  "click-collapsible-2": findLink,

  async "click-link"({ task, page, run }) {
    await run("click", page.one(null, quoted(task)[0]));
  },

  async "click-dialog-2"({ task, page, run }) {
    const [label] = quoted(task);
    await run("click", page.one("button", label === "x" ? "Close" : label));
  },

  async "click-menu"({ task, run, look }) {
    const path = task.replace("Select ", "").split(">");
    for (const [step, name] of path.entries()) {
      const item = (await look()).one("menuitem", name);
      if (step === path.length - 1) return run("click", item);
      await run("hover", item);
      // The submenu opens on a timer.
      await run("wait timeout", 500);
    }
  },

  async "click-pie"({ task, page, run }) {
    await run("click", page.one(null, "+"));
    await run("wait timeout", 1500);
    await run("click", page.one(null, quoted(task)[0]));
    await run("wait text", "START");
  },

  async "navigate-tree"({ task, run, look }) {
    for (;;) {
      const page = await look();
      const [found] = page.all(null, quoted(task)[0]);
      if (found) return run("click", found);
      await run("click", page.one(null, /expandable/));
    }
  },

  async "search-engine"({ task, page, run, look }) {
    await run("fill", page.one("textbox"), quoted(task)[0]);
    await run("click", page.one("button", "Search"));
    for (let [place] = places(task); ; ) {
      const shown = await look();
      const results = shown.all("link", /\p{L}/u);
      if (place < results.length) return run("click", results[place]);
      place -= results.length;
      await run("click", shown.one("link", ">"));
    }
  },

  async "phone-book"({ task, run, look }) {
    const [, person, detail] = task.match(/^Find (.*) in the .* their (\w+)/);
    for (;;) {
      const page = await look();
      if (page.one("heading").name === person) {
        const label = page.one("text", new RegExp(`^${detail}:`, "i"));
        return run("click", page.after(label)[0]);
      }
      await run("click", page.one("link", ">"));
    }
  },

  async "scroll-text"({ page, run, submit }) {
    const [text, answer] = page.all("textbox");
    await run("fill", answer, text.value.match(/(\w+)\W*$/)[1]);
    await submit();
  },

  async "scroll-text-2"({ task, page, run, submit }) {
    await run(`scroll ${task.match(/top|bottom/)[0]}`, page.one("textbox"));
    await submit();
  },

  async "sign-agreement"({ task, page, run }) {
    const [name, button = "Cancel"] = quoted(task);
    if (name) {
      await run("scroll bottom", page.one("textbox"));
      await run("fill", page.one("textbox", "Name"), name);
    }
    await run("click", page.one("button", button));
  },
};
