// Text fields, boxes to tick and lists to choose from.

import { numbers, places, quoted } from "./wording.mjs";

async function tickNamed({ task, page, run, submit }) {
  const names = task.match(/^Select (.*) and click/)[1].split(", ");
  for (const box of page.lines.filter((line) => line.ref && names.includes(line.name))) {
    await run("check", box);
  }
  await submit();
}

async function chooseNamed({ task, page, run, submit }) {
  const names = task.match(/^Select (.*) from the/)[1].split(", ");
  await run("select", page.all("combobox")[0] ?? page.one("listbox"), ...names);
  await submit();
}

async function copy({ task, page, run, submit }) {
  const fields = page.all("textbox");
  await run("click", fields[places(task)[0] ?? 0]);
  await run("press", "Control+a");
  await run("press", "Control+c");
  await run("click", fields.at(-1));
  await run("press", "Control+v");
  await submit();
}

async function searchMovies({ task, page, run }) {
  const [, genre, director, year] = task.match(/for (.*) movies directed by (.*) from year (\d+)/);
  const labels = page.lines.slice(1).filter((line) => /genre|director|year|date/i.test(line.name));
  for (const [index, field] of page.all("textbox").entries()) {
    const [label] = labels[index].name.toLowerCase().match(/genre|director|year|date/);
    await run("fill", field, { genre, director, year, date: year }[label]);
  }
  await run("click", page.one(null, /^(submit|search|go)\b/i));
}

export default {
  "click-checkboxes": tickNamed,
  "click-checkboxes-large": tickNamed,
  "click-option": tickNamed,
  "choose-list": chooseNamed,
  "click-scroll-list": chooseNamed,
  "copy-paste-2": copy,
  "multi-layouts": searchMovies,

  async "enter-text"({ task, page, run, submit }) {
    await run("fill", page.one("textbox"), quoted(task)[0]);
    await submit();
  },

  async "enter-password"({ task, page, run, submit }) {
    for (const field of page.all("textbox")) await run("fill", field, quoted(task)[0]);
    await submit();
  },

  async "login-user-popup"({ task, page, run, look }) {
    for (const [index, field] of page.all("textbox").entries()) {
      // Focusing a field may bring up a prompt, which locks the form until it is cancelled.
      await run("click", field);
      const [cancel] = (await look()).all("button", "Cancel");
      if (cancel) await run("click", cancel);
      await run("fill", field, quoted(task)[index]);
    }
    await run("click", page.one("button", "OK"));
  },

  async "form-sequence-2"({ task, page, run, submit }) {
    const [radio, field] = places(task);
    await run("check", page.all("radio")[radio]);
    await run("fill", page.all("textbox")[field], quoted(task)[0]);
    await submit();
  },

  async "form-sequence-3"({ task, page, run, act }) {
    const opened = await act("click", page.one(null, "▾"));
    await run("click", opened.one(null, task.match(/^Choose (.*) from/)[1]));
    await run("click", page.one("button", quoted(task)[0]));
  },

  async "click-widget"({ task, page, run }) {
    const [kind] = quoted(task);
    const kindOf = ({ role, states }) =>
      role === "textbox" ? (states.includes("multiline") ? "textarea" : "text") : role;
    await run(
      "click",
      page.lines.find((line) => line.ref && kindOf(line) === kind),
    );
  },

  async "read-table-2"({ page, run, submit }) {
    const labels = page.all("text", /:$/);
    for (const [index, field] of page.all("textbox").entries()) {
      const [value] = page.after(page.one("cell", labels[index].name.slice(0, -1)));
      await run("fill", field, value.name);
    }
    await submit();
  },

  async "guess-number"({ page, run, act }) {
    for (let [low, high] = [0, 9]; low <= high; ) {
      const guess = (low + high) >> 1;
      await run("fill", page.one("spinbutton"), guess);
      const [told] = (await act("click", page.one("button"))).all("text", /higher|lower/);
      if (!told) return;
      if (told.name.includes("higher")) low = numbers(told.name)[0] + 1;
      else high = numbers(told.name)[0] - 1;
    }
  },

  async "unicode-test"({ task, page, run }) {
    await run("click", page.one("button", quoted(task)[0]));
  },
};
