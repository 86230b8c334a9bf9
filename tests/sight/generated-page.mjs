// Seeded pages that nest the ways of showing, hiding, naming and ordering text.

const STYLE = `<style>
  .steps { counter-reset: step 4 } .steps > div::before { counter-increment: step 2; content: "No " counters(step, "-", upper-roman) " " }
  .on + div .flag::after { content: " flagged" } .up { text-transform: uppercase }
  .fade { opacity: 0 } .shut { max-height: 0; overflow: hidden } .slid { transform: translateX(-100%) }
  .drawer { position: fixed; top: 0; left: 0; width: 200px; overflow: auto; max-height: 100% }
  .first { order: -1 } .pulled { margin-left: -300px; width: 300px; overflow: hidden }
  .reader { position: absolute; width: 1px; height: 1px; overflow: hidden; clip: rect(0 0 0 0) }
</style>`;

export function generatedPage(seed) {
  let state = seed * 7919;
  const below = (limit) => {
    state = (state * 48271) % 2147483647;
    return state % limit;
  };
  const pick = (list) => list[below(list.length)];
  let count = 100;
  const word = () => `${pick(["Oslo", "Lima", "Rome", "Baku"])}${++count}x`;
  const shuffled = (length) => Array.from({ length }, (_, at) => at).sort(() => below(3) - 1);
  const rows = (write) => shuffled(4).map(write).join("");
  const twice = (write) => write(word());

  const leaves = [
    () => `<p>${word()} <b class=up>${word()}</b> <a href=/>${word()}</a></p>`,
    () => `<div><button>${word()}</button> <label>${word()} <input></label></div>`,
    () => twice((it) => `<table><caption>In ${it} now</caption><tr><td>${it}<td>${word()}</table>`),
    () =>
      twice((it) => `<fieldset><legend>To ${it}</legend><p>${it}</p><input title=a></fieldset>`),
    () => twice((it) => `<div><label>${it} <input aria-label="Town"></label></div>`),
    () =>
      `<div class=steps><div>${word()}</div><div>${word()}<div class=steps><div>${word()}</div></div></div><div>${word()}</div></div>`,
    () => `<ol ${pick(["", "start=7", "reversed", "type=A"])}><li>${word()}<li>${word()}</ol>`,
    () =>
      `<div style="position:relative;height:80px">${rows((at) => `<div style="position:absolute;transform:translateY(${at * 20}px)">${word()}</div>`)}</div>`,
    () =>
      `<div style="display:grid">${rows((at) => `<div style="order:${at}">${word()}</div>`)}</div>`,
    () =>
      `<div style="display:grid">${rows((at) => `<div style="grid-row:${at + 1}">${word()}</div>`)}</div>`,
    () =>
      `<div style="width:200px;overflow:hidden"><div style="display:flex;transform:translateX(-${below(3)}00%)">${rows(() => `<p style="flex:0 0 100%">${word()}</p>`)}</div></div>`,
    () => `<div class=on></div><div><p class=flag>${word()}</p></div>`,
    () => `<p>${word()}<span class=reader>${word()}</span><span aria-hidden=true> · </span></p>`,
    () => `<iframe srcdoc="<p>${word()}<p style=opacity:0>${word()}"></iframe>`,
    () => `<canvas width=60 height=60></canvas>`,
  ];
  const wrappers = [
    (inner) => `<section><h2>${word()}</h2>${inner}</section>`,
    (inner) => `<div>${word()}${inner}</div>`,
    (inner) => `<div aria-hidden=true>${inner}</div>`,
    (inner) => `<div inert>${inner}</div>`,
    (inner) => `<div class=${pick(["fade", "shut", "pulled"])}>${inner}</div>`,
    (inner) => `<div class="drawer slid">${inner}</div>`,
    (inner) =>
      `<div style="${pick(["display:none", "visibility:hidden", "clip-path:inset(50%)"])}">${inner}</div>`,
    (inner) => `<div style="height:40px;overflow:auto">${inner}</div>`,
    (inner) =>
      `<div style="display:flex;flex-direction:column-reverse"><div>${word()}</div><div>${inner}</div></div>`,
    (inner) =>
      `<div style="display:flex;flex-direction:column"><div>${inner}</div><p class=first>${word()}</p></div>`,
    (inner) => `<details ${pick(["", "open"])}><summary>${word()}</summary>${inner}</details>`,
    (inner) =>
      `<div><template shadowrootmode=${pick(["open", "closed"])}><p>${word()}</p><slot></slot></template>${inner}</div>`,
  ];
  const parts = (depth, length) => Array.from({ length }, () => part(depth)).join("");
  const part = (depth) =>
    depth > 0 && below(3) ? pick(wrappers)(parts(depth - 1, 2)) : pick(leaves)();
  // A large page is read by its rules, and a small one element by element.
  return `<!doctype html>${STYLE}${parts(3, 6)}${"<i></i>".repeat(seed % 2 ? 0 : 400)}`;
}
