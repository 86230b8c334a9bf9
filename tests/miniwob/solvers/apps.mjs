// Small applications: an inbox, a feed, a shop, a terminal and an editor.

import { numbers, quoted } from "./wording.mjs";

async function handleMail({ task, page, run, look }) {
  const [, sender] = task.match(/email by (\S+) and/);
  const mail = page.lines.find(
    ({ states, inside }) => states.includes("clickable") && inside[0]?.name.startsWith(sender),
  );
  const icon = task.match(/the (trash|star) icon/)?.[1];
  if (icon) {
    return run(
      "click",
      mail.inside.find((line) => line.hint.includes(icon)),
    );
  }
  const recipient = task.match(/forward that email to (.*)\./)?.[1];
  await run("click", mail);
  await run("click", (await look()).one(null, recipient ? "Forward" : "Reply"));
  const form = await look();
  await run("fill", form.one("textbox"), recipient ?? quoted(task)[0]);
  await run("click", form.one(null, /send/));
}

/** The icon of this kind on each of the user's posts. */
function iconsOf({ task, page }, kind) {
  const [user] = task.match(/@\w+/);
  const posts = page.all("text", new RegExp(`${user}\\b`)).slice(1);
  return posts.map((post) => page.after(post).find((line) => line.hint.startsWith(kind)));
}

export default {
  "email-inbox": handleMail,
  "email-inbox-forward": handleMail,
  "email-inbox-reply": handleMail,

  async "social-media"(agent) {
    const { task, run, act } = agent;
    const [action] = quoted(task);
    const [icon] = iconsOf(agent, action.toLowerCase());
    if (icon) return run("click", icon);
    const menu = await act("click", iconsOf(agent, "more")[0]);
    await run("click", menu.one(null, new RegExp(`^${action}`)));
  },

  async "social-media-all"(agent) {
    const kind = quoted(agent.task)[0].toLowerCase();
    for (const icon of iconsOf(agent, kind)) await agent.run("click", icon);
    await agent.submit();
  },

  async "order-food"({ task, page, run }) {
    const [, diet] = task.match(/items that are (.*)/) ?? [];
    const marks = diet
      ? Array(numbers(task)[0]).fill(page.one("image", diet))
      : task
          .split(": ")[1]
          .split(", ")
          .map((dish) => page.one("text", dish));
    for (const mark of marks) {
      await run(
        "click",
        page.after(mark).find((line) => line.name === "+"),
      );
    }
    await run("click", page.one("button", "Order!"));
  },

  async terminal({ task, page, run, look }) {
    const [extension] = task.match(/\.\w+$/) ?? [];
    await run("click", page.one("generic"));
    await run("type", "ls");
    await run("press", "Enter");
    const shown = await look();
    const files = shown.after(shown.one("text", /\$ ls$/))[0].name.split(/\s+/);
    const file = files.find((name) => (extension ? name.endsWith(extension) : !name.includes(".")));
    await run("type", `rm ${file}`);
    await run("press", "Enter");
  },
};
