// Runs in an isolated world of every frame. Whenever what a person can read has changed, it sends
// the lines from before and after, and the time, to the `sighted` binding.

(() => {
  const STATES = [
    "label",
    "checked",
    "selected",
    "expanded",
    "pressed",
    "sort",
    "valuenow",
    "busy",
  ];
  const CONTROLS = "input, textarea, select, button, a, [role]";
  let lines = [];
  let changedAt;

  function controlLine(element) {
    const states = STATES.map((state) => element.getAttribute(`aria-${state}`));
    const { role, localName, value, checked, disabled } = element;
    const flags = [checked && "checked", disabled && "disabled"];
    return [role ?? localName, value, ...flags, ...states].filter(Boolean).join(" ");
  }

  function read() {
    const controls = [...document.querySelectorAll(CONTROLS)].filter((element) =>
      element.checkVisibility({ visibilityProperty: true }),
    );
    const text = document.body?.textContent.split("\n") ?? [];
    return [...text, ...controls.map(controlLine)].filter((line) => line.trim());
  }

  function look() {
    const [at, before, after] = [changedAt, lines, read()];
    changedAt = undefined;
    lines = after;
    if (before.join("\n") !== after.join("\n")) sighted(JSON.stringify({ at, before, after }));
  }

  // Reading needs a layout, so it is left until the frame that would make one anyway.
  function changed() {
    if (changedAt === undefined) requestAnimationFrame(look);
    changedAt = Date.now();
  }

  const everything = { subtree: true, childList: true, attributes: true, characterData: true };
  new MutationObserver(changed).observe(document, everything);
  for (const event of ["input", "transitionend", "animationend"]) {
    addEventListener(event, changed, true);
  }
})();
