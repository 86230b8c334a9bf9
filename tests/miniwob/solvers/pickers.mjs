// Dates, times, suggestions, sliders and colours.

import { numbers, places, quoted } from "./wording.mjs";

const MONTHS = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split(" ");

/** Opens a field's calendar and clicks through to the MM/DD/YYYY that the task gives. */
async function pickDate({ task, run, look }, field) {
  const [month, day, year] = numbers(task.match(/\d+\/\d+\/\d+/)[0]);
  await run("click", field);
  for (;;) {
    const page = await look();
    const title = page.one("text", /^[A-Z][a-z]+\s\d{4}$/).name;
    const away = (year - numbers(title)[0]) * 12 + month - 1 - MONTHS.indexOf(title.slice(0, 3));
    if (away === 0) return run("click", page.one("link", String(day)));
    await run("click", page.one(null, away < 0 ? "Prev" : "Next"));
  }
}

/** Types, and clicks the first suggestion that fits. They come after a timer. */
async function pickSuggestion({ run, look }, field, text, fits) {
  await run("fill", field, text);
  for (let tries = 0; tries < 30; tries++) {
    await run("wait timeout", 200);
    const [, ...lines] = (await look()).lines;
    const suggestion = lines.find((line) => line.ref && fits(line.name));
    if (suggestion) return run("click", suggestion);
  }
  throw new Error(`nothing fitting was suggested for ${text}`);
}

/** Moves a slider by key. Its value is the text that follows its handle. */
async function slide({ run, look }, index, wanted) {
  const handleIn = (page) => page.all(null, /slider-handle/)[index];
  await run("click", handleIn(await look()));
  const page = await look();
  const away = wanted - Number(page.after(handleIn(page))[0].name);
  for (let step = 0; step < Math.abs(away); step++) {
    await run("press", away < 0 ? "ArrowLeft" : "ArrowRight");
  }
}

export default {
  async "choose-date"(agent) {
    await pickDate(agent, agent.page.one("textbox"));
    await agent.submit();
  },

  async "enter-date"({ task, page, run, submit }) {
    const [, month, day, year] = task.match(/(\d+)\/(\d+)\/(\d+)/);
    await run("fill", page.one("Date"), `${year}-${month}-${day}`);
    await submit();
  },

  async "enter-time"({ task, page, run, submit }) {
    const [, hour, minute, half] = task.match(/(\d+):(\d+) ([AP])M/);
    const hours = String((hour % 12) + (half === "P" ? 12 : 0)).padStart(2, "0");
    await run("fill", page.one("InputTime"), `${hours}:${minute}`);
    await submit();
  },

  async "use-autocomplete"(agent) {
    const [start, end = ""] = quoted(agent.task);
    const fits = (name) => name.startsWith(start) && name.endsWith(end);
    await pickSuggestion(agent, agent.page.one("textbox"), start, fits);
    await agent.submit();
  },

  async "book-flight"(agent) {
    const { task, page, run, look } = agent;
    const [, best, ...ends] = task.match(/the (\w+) one-way flight from: (.*) to: (.*) on /);
    const fields = page.all("textbox");
    for (const [index, end] of ends.entries()) {
      const fits = (name) => name.includes(/^[A-Z]{3}$/.test(end) ? `(${end})` : end);
      await pickSuggestion(agent, fields[index], end, fits);
    }
    await pickDate(agent, fields[2]);
    await run("click", page.one("button", "Search"));
    const found = await look();
    const buttons = found.all("button", /^Book/);
    const minutes = ([hours, rest]) => hours * 60 + rest;
    const costs =
      best === "cheapest"
        ? buttons.map((button) => numbers(button.name)[0])
        : found.all("text", /^\d+h \d+m$/).map((line) => minutes(numbers(line.name)));
    await run("click", buttons[costs.indexOf(Math.min(...costs))]);
  },

  async "use-slider-2"(agent) {
    for (const [index, wanted] of numbers(agent.task).entries()) await slide(agent, index, wanted);
    await agent.submit();
  },

  async "form-sequence"(agent) {
    const { task, page, run, submit } = agent;
    await slide(agent, 0, numbers(task)[0]);
    await run("check", page.all("checkbox")[places(task)[0]]);
    await submit();
  },

  async "use-spinner"({ task, page, run, submit }) {
    const [wanted] = numbers(task);
    await run("click", page.one("spinbutton"));
    for (let step = 0; step < Math.abs(wanted); step++) {
      await run("press", wanted < 0 ? "ArrowDown" : "ArrowUp");
    }
    await submit();
  },

  async "click-color"({ task, page, run }) {
    const swatches = page.all(null, /^color\b/);
    const colourOf = (swatch) => swatch.hint.split(" ").at(-1);
    // The instruction names the colour, or holds a sample of it.
    const colour = task.match(/the (\w+) colored/)?.[1] ?? colourOf(swatches.shift());
    await run(
      "click",
      swatches.find((swatch) => colourOf(swatch) === colour),
    );
  },

  async "click-shades"({ task, page, run, submit }) {
    const channel = ["red", "green", "blue"].indexOf(task.match(/shades of (\w+)/)[1]);
    for (const swatch of page.all(null, /rgb\(/)) {
      const rgb = numbers(swatch.hint);
      if (rgb[channel] === Math.max(...rgb)) await run("click", swatch);
    }
    await submit();
  },
};
