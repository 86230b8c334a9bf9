// Seeded random changes to a page, of every kind that the kept tree has to follow.

let state = 1;
let count = 0;
const stage = document.getElementById("stage");

function below(limit) {
  state = (state * 48271) % 2147483647;
  return state % limit;
}

const pick = (list) => list[below(list.length)];
const any = (selector) => pick([...stage.querySelectorAll(selector)]);
const box = () => any(".box") ?? stage;

const PARTS = [
  (n) => `<button>Button ${n}</button>`,
  (n) => `<label>Field ${n} <input></label>`,
  (n) => `<label><input type=checkbox><span>Box ${n}</span></label>`,
  (n) => `<select><option>A${n}<option>B${n}</select>`,
  (n) => `<p>Text ${n} <a href=#>link</a> <b>bold</b></p>`,
  (n) => `<div class="box row">Row ${n} <button class=reveal>Edit ${n}</button></div>`,
  (n) => `<section class=box><h2 id=h${n}>Part ${n}</h2><input aria-labelledby=h${n}></section>`,
  (n) => `<details class=box><summary>More ${n}</summary>Detail ${n}</details>`,
  (n) => `<div class="box host">Light ${n}</div>`,
];

const CHANGES = [
  () => box().insertAdjacentHTML(pick(["afterbegin", "beforeend"]), pick(PARTS)(++count)),
  () => box().insertAdjacentHTML("beforeend", pick(PARTS)(++count)),
  () => any(".box > *")?.remove(),
  () => {
    const [moved, into] = [any("*"), box()];
    if (moved && !moved.contains(into)) into.prepend(moved);
  },
  () =>
    any("*")?.classList.toggle(
      pick([
        "gone",
        "unseen",
        "marked",
        "loud",
        "hand",
        "tight",
        "faded",
        "shut",
        "first",
        "counted",
      ]),
    ),
  () => any("h2, b, button")?.append(` ${++count}`),
  () => any("details")?.toggleAttribute("open"),
  () => any("[type=checkbox]")?.click(),
  () => Object.assign(any("input") ?? {}, { value: `set ${++count}` }),
  () => Object.assign(any("select") ?? {}, { selectedIndex: below(2) }),
  () => any("p, div")?.addEventListener("click", () => {}),
  () => {
    const host = any(".host");
    host?.classList.remove("host");
    if (host) host.attachShadow({ mode: "open" }).innerHTML = `<a href=#>In ${++count}</a><slot>`;
  },
];

window.start = (seed) => {
  state = seed * 7919;
  document.head.insertAdjacentHTML(
    "beforeend",
    `<style>.gone, .row:not(:hover) > .reveal, .gone + p { display: none }
    .unseen { visibility: hidden } .marked::before, :checked + span::after { content: "*" }
    .loud, p:hover b { text-transform: uppercase } .hand { cursor: pointer }
    .tight { max-height: 12px; overflow: auto } .faded, .hand ~ p { opacity: 0 }
    .shut { height: 0; overflow: hidden } :has(> .first) { display: grid } .first { order: -1 }
    .counted::after { counter-increment: n; content: counter(n) }</style>`,
  );
  for (let part = 0; part < 14; part++) CHANGES[0]();
};

window.mutate = () => {
  for (let change = 0; change < 6; change++) pick(CHANGES)();
  any("input:not([type])")?.focus();
  const { x, y } = (any(".row, p") ?? stage).getBoundingClientRect();
  return [Math.min(Math.max(x + 3, 0), 1000), Math.min(Math.max(y + 3, 0), 700)];
};
