// Seeded random changes to a page, of every kind that the kept tree has to follow.

let state = 1;
let count = 0;
const stage = document.getElementById("stage");
const sheet = document.head.appendChild(document.createElement("style")).sheet;

function below(limit) {
  state = (state * 48271) % 2147483647;
  return state % limit;
}

const pick = (list) => list[below(list.length)];
const any = (selector) => pick([...stage.querySelectorAll(selector)]);
const box = () => any(".box") ?? stage;
const name = () => pick(["a", "b", "c", "d", "e:f"]);
const named = () => `.${CSS.escape(name())}`;

const PARTS = [
  (n) => `<button>Button ${n}</button>`,
  (n) => `<label>Field ${n} <input placeholder=Hint required></label>`,
  (n) => `<label><input type=checkbox><span>Box ${n}</span></label>`,
  (n) => `<label for=i${below(3)}>Far ${n}</label><input type=radio name=r><b>Dot ${n}</b>`,
  (n) => `<select><option>A${n}<option>B${n}</select>`,
  (n) => `<p>Text ${n} <a href=#i${below(3)}>link</a> <b>bold</b><span></span></p>`,
  (n) => `<div class="box row">Row ${n} <button class=reveal>Edit ${n}</button></div>`,
  (n) => `<section class=box><h2>Part ${n}</h2><input aria-labelledby=i${below(3)}></section>`,
  (n) => `<details class=box><summary>More ${n}</summary>Detail ${n}</details>`,
  (n) => `<div class="box host">Light ${n}</div>`,
  (n) => `<ol class=box start=${below(3)}><li>One ${n}<li class=box>Two ${n}</ol>`,
  (n) => `<fieldset class=box><legend>Set ${n}</legend><button>In set</button></fieldset>`,
  (n) => `<table><tr><td class=box>Cell ${n}<td><div class=box>Next ${n}</div></table>`,
  (n) => `<button popovertarget=p${n}>Pop ${n}</button><div popover id=p${n}>Popped ${n}</div>`,
];

const subject = () => pick([named(), named(), "p", "b", "span", "button", "li", ".box", "*"]);
const CONDITIONS = [
  named,
  named,
  () => `:not(${named()})`,
  () => pick(["[data-s]", "[data-s='1']", "[aria-current]", `#i${below(3)}`, "[open]", ":target"]),
  () => pick([":hover", ":not(:hover)", ":focus", ":focus-within", ":focus-visible"]),
  () => pick([":checked", ":disabled", ":invalid", ":placeholder-shown", ":empty"]),
  () => pick([":first-child", ":last-child", ":nth-child(2n)", `:nth-last-child(1 of ${named()})`]),
  () => `:has(${pick(["", "> ", "+ ", "~ "])}${pick([named(), ":checked", ":focus", "b:hover"])})`,
  () => `:is(${named()} ${pick([" ", "+", "~"])} *, ${named()})`,
];
const STYLES = [
  "display: none",
  "display: flex",
  "display: inline-block",
  "visibility: hidden",
  "visibility: visible",
  "text-transform: uppercase",
  "text-transform: var(--case)",
  "--case: lowercase",
  "cursor: pointer",
  "white-space: pre",
  "opacity: 0",
  "order: -1",
  "display: flex; flex-direction: column-reverse",
  "max-height: 30px; overflow: auto",
  "height: 40px; overflow: hidden",
  "width: 120px",
  "padding-top: 50px",
  "font-size: 30px",
  "position: relative",
  "position: absolute; top: 60px",
  "position: absolute; left: -500px",
  "transform: translateY(45px)",
  "container-type: inline-size",
  "counter-increment: n",
  "color: red",
];
const TEXTS = ["'*'", "attr(data-s)", "counter(n)"];

function rule() {
  const first = `${pick(["", "", subject()])}${pick(CONDITIONS)()}`;
  const way = pick([" ", " > ", " + ", " ~ ", ` + * > `, ` ${pick(CONDITIONS)()} ~ `]);
  const selector = `#stage ${first}${below(4) ? way + subject() : ""}`;
  const text = below(4)
    ? `${selector} { ${pick(STYLES)} }`
    : `${selector}::after { content: ${pick(TEXTS)} }`;
  return below(10) ? text : `@container (width < 300px) { ${text} }`;
}

function add() {
  box().insertAdjacentHTML(pick(["afterbegin", "beforeend"]), pick(PARTS)(++count));
}

const toggle = () => any("*")?.classList.toggle(name());
const listener = () => {};

const CHANGES = [
  add,
  add,
  toggle,
  toggle,
  toggle,
  toggle,
  () => any(".box > *")?.remove(),
  () => {
    const [moved, into] = [any("*"), box()];
    if (moved && !moved.contains(into)) into.prepend(moved);
  },
  () => any("*")?.setAttribute("data-s", below(3)),
  () => any("*")?.setAttribute("id", `i${below(3)}`),
  () => any("*")?.setAttribute("style", pick(STYLES)),
  () => any("*")?.toggleAttribute(pick(["data-s", "aria-current", "hidden", "inert"])),
  () => any("h2, b, button, span")?.append(` ${++count}`),
  () => any("b, span")?.replaceChildren(),
  () => any("details")?.toggleAttribute("open"),
  () => any("fieldset")?.toggleAttribute("disabled"),
  () => any("[popover]")?.togglePopover(),
  () => Object.assign(any("[type=checkbox], [type=radio]") ?? {}, { checked: below(3) > 0 }),
  () => Object.assign(any("input:not([type])") ?? {}, { value: pick(["", `set ${++count}`]) }),
  () => Object.assign(any("select") ?? {}, { selectedIndex: below(2) }),
  () => any("input, button, a")?.focus(),
  () => box().scrollBy(0, pick([-40, 40])),
  () => location.assign(`#i${below(3)}`),
  () => any("p, div")?.[pick(["addEventListener", "removeEventListener"])]("click", listener),
  () => Object.assign(any("p, div") ?? {}, { onclick: pick([listener, null]) }),
  () => {
    const host = any(".host");
    host?.classList.remove("host");
    const root = host?.attachShadow({ mode: pick(["open", "closed"]) });
    if (root) root.innerHTML = `<a href=#>In ${++count}</a><slot>`;
  },
  () => {
    const at = below(sheet.cssRules.length);
    const { style } = sheet.cssRules[at];
    if (style && below(2)) return Object.assign(style, { cssText: pick(STYLES) });
    sheet.deleteRule(at);
    sheet.insertRule(rule(), at);
  },
];

window.start = (seed) => {
  state = seed * 7919;
  sheet.insertRule(".row:not(:hover) > .reveal { display: none }");
  for (let rules = 0; rules < 14; rules++) sheet.insertRule(rule());
  for (let part = 0; part < 24; part++) add();
  for (let classes = 0; classes < 30; classes++) toggle();
};

/** Makes a few changes, and gives a point for the pointer. More would hide each other's faults. */
window.mutate = () => {
  for (let change = below(3); change >= 0; change--) pick(CHANGES)();
  const { x, y } = (any("*") ?? stage).getBoundingClientRect();
  return [Math.min(Math.max(x + 3, 0), 1000), Math.min(Math.max(y + 3, 0), 700)];
};
