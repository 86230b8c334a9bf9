// A shop's catalogue with a given number of elements. Its header has a control for each change
// that the benchmark makes.

import { THEMES } from "./styles.js";

/** How long after its click the late effect comes, in milliseconds. */
export const LATE = 300;
export const ORDERS = 500;

const CARDS_IN_SECTION = 8;
const NOUNS = "kettle lantern satchel compass blanket hammer teapot ladder basket mirror anvil";

const times = (count: number, make: (index: number) => string) =>
  Array.from({ length: count }, (_, index) => make(index + 1)).join("");
const elementsIn = (html: string) => html.match(/<[a-z]/g)?.length ?? 0;

function card(number: number): string {
  const nouns = NOUNS.split(" ");
  const noun = (offset: number) => nouns[(number + offset) % nouns.length];
  const part = (it: number) =>
    `<li><a href="/parts/${number}/${it}">Spare ${noun(it)} ${number}.${it}</a></li>`;
  const size = (it: number) =>
    `<tr><td>Size ${it}</td><td>${(number * it * 7) % 90} in stock</td><td>€${number + it}.50</td></tr>`;
  return `<article class="theme-${number % THEMES}">
<h3><a href="/items/${number}">The ${noun(0)}, model ${number}</a></h3>
<p>A <em>sturdy</em> ${noun(0)} that goes well with a <a href="/items/${number + 1}">${noun(1)}</a>.
<span class="badge">new</span></p>
<p><span class="kilos">Model ${number} in kilos: ${number % 40}</span>
<span class="pounds">Model ${number} in pounds: ${Math.round((number % 40) * 2.2)}</span></p>
<ul>${times(4, part)}</ul>
<table><thead><tr><th>Size</th><th>Stock</th><th>Price</th></tr></thead><tbody>${times(3, size)}</tbody></table>
<div class="actions"><button>Add model ${number}</button><button>Save</button>
<label><input type="checkbox"> Compare</label></div></article>\n`;
}

function section(cards: string[], number: number): string {
  return `<section><h2>Aisle ${number}</h2><div class="cards">${cards.join("")}</div></section>`;
}

function menu(name: string): string {
  const item = (it: number) => `<li><a href="/${name}/${it}">${name} topic ${it}</a></li>`;
  return `<div class="menu" id="${name}"><a href="/${name}">${name}</a><ul>${times(4, item)}</ul></div>`;
}

/** The page's script has this function's text too. */
function orderRows(count: number, batch: number): string {
  const row = (order: number) =>
    `<tr><td><a href="/orders/${order}">Order ${order} of batch ${batch}</a></td><td>${(order * batch) % 97} items</td></tr>`;
  return Array.from({ length: count }, (_, index) => row(index + 1)).join("");
}

const SCRIPT = `<script>
  Object.assign(window, { counts: 0, batch: 1, reports: 0 });
  const onClick = (id, listener) => document.getElementById(id).addEventListener("click", listener);
  onClick("count", () => (counted.textContent = "Counted " + ++counts));
  onClick("units", () => document.body.classList.toggle("imperial"));
  onClick("refresh", () => (orders.innerHTML = (${orderRows})(${ORDERS}, ++batch)));
  onClick("request", () => setTimeout(() => {
    report.innerHTML = \`<b id="report\${++reports}">Report \${reports} is ready</b>\`;
    window.came = Date.now();
  }, ${LATE}));
</script>`;

/** `styles` is the address of the style sheet. */
export function catalogue(elements: number, styles: string): string {
  const rows = elements < 10 * ORDERS ? 0 : ORDERS;
  const page = (sections: string, footer: string) => `<!doctype html><html lang="en">
<head><title>Catalogue</title><link rel="icon" href="data:,"><link rel="stylesheet" href="${styles}"></head>
<body><header><nav>${menu("Help")}${menu("Account")}</nav>
<button id="count">Tally</button><span id="counted" role="status">Counted 0</span>
<button id="units">Change units</button><button id="refresh">Refresh orders</button>
<button id="request">Request a report</button><span id="report" role="status"></span></header>
<main><h1>Catalogue</h1>
<table aria-label="Orders"><tbody id="orders">${orderRows(rows, 1)}</tbody></table>
${sections}</main><footer>${footer}</footer>`;
  // Two more elements are scripts: the page's own, and the probe that the site adds.
  let left = elements - elementsIn(page("", "")) - 2;
  const [perCard, perSection] = [elementsIn(card(1)), elementsIn(section([], 1))];
  const sections: string[] = [];
  while (left >= perSection + perCard) {
    const count = Math.min(CARDS_IN_SECTION, Math.floor((left - perSection) / perCard));
    const first = sections.length * CARDS_IN_SECTION + 1;
    const cards = Array.from({ length: count }, (_, index) => card(first + index));
    sections.push(section(cards, sections.length + 1));
    left -= perSection + count * perCard;
  }
  const footer = times(left, (it) => `<a href="/about/${it}">About us ${it}</a> `);
  return page(sections.join(""), footer) + SCRIPT;
}
