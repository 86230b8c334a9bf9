// A shop whose page can be changed harmlessly by a seed, or broken, and a job on it. Its server
// hears which element each action reached.

import { randomUUID } from "node:crypto";
import { text as readAll } from "node:stream/consumers";
import { serve } from "../support/site.mjs";

export const LAYOUTS = ["table", "list", "cards"];
const PRICES = { Oslo: 18, "Oslo North": 7, Lima: 12, Rome: 30, Bern: 5 };

/** `shop.look` is `{ layout, seed, fault }`, and may be changed at any time. */
export async function startShop(layout) {
  const shop = { look: { layout }, heard: [] };
  let orders = 4820;
  const { url, close } = await serve(async (path, request, response) => {
    if (path === "/") return page(shop.look);
    if (path.startsWith("/orders/")) return `<h1>Order #${path.slice(8)}</h1><p>${stamp()}`;
    if (request.method !== "POST") return "";
    shop.heard.push(await readAll(request));
    if (path === "/save" && shop.look.fault === "failing save") response.statusCode = 500;
    return JSON.stringify({ id: path === "/save" ? ++orders : 0, stamp: stamp() });
  });
  return Object.assign(shop, { url, close });
}

const stamp = () => `${new Date(Date.now() * Math.random()).toISOString()}, key ${randomUUID()}`;

function page({ layout, seed, fault }) {
  let state = seed * 7919;
  const random = () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
  const sometimes = () => Boolean(seed) && random() < 0.5;
  const word = () => `c${random().toString(36).slice(2, 8)}`;
  const named = (name) => (seed ? `id=${word()} class=${word()}` : `id=${name} class=${name}`);
  const wrap = (html) => (sometimes() ? `<div class=${word()}><div>${html}</div></div>` : html);

  let towns = Object.keys(PRICES).filter((town) => !(fault === "missing row" && town === "Lima"));
  if (seed)
    towns = towns
      .map((town) => [random(), town])
      .sort()
      .map(([, town]) => town);
  const rows = towns.map((town, at) => {
    const cells = [
      `<b>${town}</b>`,
      `<span>$${PRICES[town]}</span>`,
      `<input aria-label=Amount value=1 ${named(`amount${at}`)} onchange="tell(this, 'amount')">`,
      `<button data-testid=add-${at} ${named(`add${at}`)} onclick=add(this)>Add</button>`,
      `<button ${named(`star${at}`)} onclick=star(this)><svg width=9 height=9></svg></button>`,
      `<button ${named(`delete${at}`)} onclick=drop(this)>Delete</button>`,
    ].map(wrap);
    const [row, cell] = { table: ["tr", "td"], list: ["li", "div"], cards: ["div", "div"] }[layout];
    const inner = cells.map((it) => `<${cell}>${it}</${cell}>`).join("");
    return `<${row} data-town="${town}" data-price=${PRICES[town]}>${inner}</${row}>`;
  });
  const box = { table: "table", list: "ul", cards: "div" }[layout];
  const banners = [
    "<div role=alert>Closed on Sunday</div>",
    `<header><p>New! <button onclick="tell(this, 'banner')">Save</button> 10%</p></header>`,
    `<aside><p>Cookies? <button onclick="tell(this, 'banner')">Delete</button></p></aside>`,
  ];
  const [sort, save] = ["sort", "save"].map((it) =>
    fault === `dead ${it}` ? "" : `onclick=${it}()`,
  );
  return `<!doctype html><title>Shop</title>
    <style>[data-town] { display: flex; gap: 8px }</style>
    ${banners.filter(sometimes).join("")}
    <main>${wrap("<h1>Towns</h1>")}
      ${wrap(`<button ${named("sort")} ${sort}>Sort</button>`)}
      ${wrap(`<${box} data-rows>${rows.join("")}</${box}>`)}
      ${wrap("<p data-total>Total: $0</p>")}
      ${wrap(`<label>Name <input name=customer ${named("customer")}></label>`)}
      ${wrap(`<label>Size <select ${named("size")}><option>Small<option value=l>Large<option value=h>Huge</select></label>`)}
      ${wrap(`<label><input type=checkbox ${named("gift")}> Gift</label>`)}
      ${wrap(`<button ${named("save")} ${save}>Save</button>`)}
      ${wrap("<div role=status></div>")}
    </main><footer>Made at ${stamp()}</footer>
    <script>
      const $ = (css) => document.querySelector(css);
      const rowOf = (element) => element.closest("[data-town]");
      const post = (path, body) => fetch(path, { method: "POST", body });
      const tell = (element, deed) => post("/log", deed + " " + rowOf(element)?.dataset.town);
      let total = ${fault === "wrong total" ? 1 : 0};
      function add(button) {
        tell(button, "add");
        total += rowOf(button).dataset.price * rowOf(button).querySelector("input").value;
        $("[data-total]").textContent = "Total: $" + total;
      }
      function star(button) {
        tell(button, "star");
        button.setAttribute("aria-pressed", true);
      }
      function drop(button) {
        tell(button, "delete");
        ${fault === "dead delete" ? "" : "rowOf(button).remove()"}
      }
      function sort() {
        const rows = [...document.querySelectorAll("[data-town]")];
        rows[0].parentNode.append(...rows.sort((a, b) => a.dataset.price - b.dataset.price));
      }
      async function save() {
        const [name, size, gift] = ["[name=customer]", "select", "[type=checkbox]"].map($);
        const answer = await post("/save", ["save", name.value, size.value, gift.checked].join(" "));
        const { id, stamp } = await answer.json();
        const [note, link] = ["p", "a"].map((tag) => document.createElement(tag));
        // It shows no failure, so only the request tells.
        note.textContent = "Saved for " + name.value + " at " + stamp;
        Object.assign(link, { href: "/orders/" + id, textContent: "Order #" + id });
        $("[role=status]").append(note, link);
      }
    </script>`;
}

/** The job, by the ids of the unchanged page. */
const JOB = {
  amount: ["fill", "#amount3", "2"],
  add: ["click", "#add3"],
  star: ["click", "#star0"],
  delete: ["click", "#delete2"],
  sort: ["click", "#sort"],
  name: ["fill", "#customer", "Ada"],
  size: ["select", "#size", "Large"],
  gift: ["check", "#gift"],
  save: ["click", "#save"],
  order: ["click", "[role=status] a"],
};
export const DEEDS = ["amount Rome", "add Rome", "star Oslo", "delete Lima", "save Ada l true"];

/** Records the job as an agent does it, by refs. Gives each action's step in the run. */
export async function recordJob({ tabhand }, shop, run, ...flags) {
  await tabhand("record", "start", run, ...flags);
  await tabhand("open", shop.url);
  const steps = {};
  for (const [name, [command, css, ...rest]] of Object.entries(JOB)) {
    const { nodes } = JSON.parse(await tabhand("snapshot", css, "--json"));
    await tabhand(command, nodes[0].ref, ...rest);
    steps[name] = 3 + 2 * Object.keys(steps).length;
  }
  await tabhand("record", "stop");
  return steps;
}
