// Builds a page of controls in random surroundings. `steps` has an action for each control, and
// `heard` gets each trusted event that reaches one.
window.generate = (seed) => {
  let state = seed * 7919;
  const pick = (list) => {
    state = (state * 48271) % 2147483647;
    return list[state % list.length];
  };
  const controls = [
    ["<button>Go</button>", "button", "click", "click"],
    ["<button>Go</button>", "button", "hover", "pointermove"],
    ["<input>", "textbox", "fill", "input", "some text"],
    ["<textarea></textarea>", "textbox", "fill", "keyup", "two\nlines"],
    ["<div contenteditable role=textbox>old</div>", "textbox", "type", "input"],
    ["<input>", "textbox", "press", "keydown"],
    ["<input type=checkbox>", "checkbox", "check", "change"],
    ["<input type=range>", "slider", "fill", "change", "20"],
    ["<select><option>a<option>b</select>", "combobox", "select", "change", "b"],
  ];
  const styled = (css) => (outer) => {
    const box = outer.appendChild(document.createElement("div"));
    box.style.cssText = css;
    return box;
  };
  const shadow = (mode) => (outer) => styled("")(styled("")(outer).attachShadow({ mode }));
  const surroundings = [
    styled("transform: scale(0.8) translateX(30px)"),
    styled("margin-top: 700px"),
    styled("zoom: 1.3"),
    styled("direction: rtl; width: 400px"),
    (outer) => styled("margin-top: 300px")(styled("height: 120px; overflow: auto")(outer)),
    shadow("open"),
    shadow("closed"),
  ];
  window.heard = [];
  window.steps = Array.from({ length: 8 }, (_, index) => {
    const [html, role, command, event, value] = pick(controls);
    const cell = styled("position: relative")(document.body);
    const holder = pick(surroundings)(pick(surroundings)(cell));
    holder.innerHTML = html;
    const name = `Control ${index}`;
    holder.firstChild.ariaLabel = name;
    holder.firstChild.addEventListener(event, ({ isTrusted }) => {
      if (isTrusted) window.heard.push(`${name} ${event}`);
    });
    const reachable = pick([true, true, true, true, true, false]);
    holder.inert = !reachable;
    const selector = `role=${role}[name="${name}"]`;
    const keyed = command === "type" || command === "press";
    const args = keyed ? ["k", { selector }] : [selector, value].filter(Boolean);
    return { command, args, reachable, proof: `${name} ${event}` };
  });
};
