// The words that jobs are written in. Each makes plain data, which any tool can play.
//
// A target is `{ role, name, after, css }`: the first line of the tool's own snapshot with that role
// and name, below the first line named `after`. `css` is for a tool that gives it no ref.
//
// A step may declare:
//   shows    strings or patterns that its result must hold
//   ordered  true if they must come in that order
//   gone     strings or patterns that its result must no longer hold
//   state    [question, answer]: what the application itself must hold afterwards
//   changes  patterns of text that changes by itself
//   expires  patterns of lines that may leave by themselves
//   fault    the known fault, other than waiting, that keeps the step out of the score
// `changes` and `expires` may also stand on a job or an application.

export const role = (role, name, more) => ({ role, name, ...more });
export const text = (name, more) => ({ name, ...more });
export const css = (css) => ({ css });
export const button = (name, more) => role("button", name, more);
export const link = (name, more) => role("link", name, more);
export const textbox = (name, more) => role("textbox", name, more);

const withTarget = (verb) => (target, declared) => ({ verb, target, ...declared });
const withValue = (verb) => (value, declared) => ({ verb, value, ...declared });
const withBoth = (verb) => (target, value, declared) => ({ verb, target, value, ...declared });

/** Takes a path on the application's server. */
export const open = withValue("open");
export const press = withValue("press");
export const click = withTarget("click");
export const doubleClick = withTarget("doubleClick");
export const hover = withTarget("hover");
export const fill = withBoth("fill");
/** Fills a field and presses Enter. */
export const submit = withBoth("submit");
/** Sends keys one by one, keeping what the field holds. */
export const type = withBoth("type");
/** Sends keys to whatever has the focus. */
export const keys = withValue("keys");
export const select = withBoth("select");
/** Scrolls a box down by that many pixels. */
export const scroll = withBoth("scroll");

export function describe({ verb, target, value }) {
  const { role, name, css } = target ?? {};
  const where = role || name ? [role, name && quoted(name)] : [css];
  return [verb, ...where, value !== undefined && quoted(value)].filter(Boolean).join(" ");
}

export function quoted(value) {
  return value instanceof RegExp ? String(value) : JSON.stringify(value);
}

/** A ticked box, as any of the tools prints it. */
export const CHECKED = /\bchecked(?!=false)/;
