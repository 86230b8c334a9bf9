// Reads the plain text of a snapshot or a diff. Nothing else here knows how a line is spelled.

const QUOTED = String.raw`"(?:[^"\\]|\\.)*"`;
const LINE = new RegExp(
  String.raw`^(?:[-+~] )?( *)(\w+)(?: (${QUOTED}))?(?: hint:(${QUOTED}))?(?: h\d)?(?: (@e\d+))?(?: = (${QUOTED}))?(.*)$`,
);

/** Each line as `{role, name, hint, ref, value, states, inside}`, where `inside` is all under it. */
export function parse(text) {
  const [lines, open] = [[], []];
  for (const line of text.split("\n")) {
    const [, indent, role, name, hint, ref, value, rest] = LINE.exec(line) ?? [];
    if (!role || rest.includes(" · ")) continue;
    const node = {
      role,
      name: unquote(name),
      hint: unquote(hint),
      ref,
      value: unquote(value),
      states: rest.split(" ").filter(Boolean),
      inside: [],
    };
    while (open.at(-1)?.indent >= indent.length) open.pop();
    for (const outer of open) outer.node.inside.push(node);
    open.push({ indent: indent.length, node });
    lines.push(node);
  }
  return lines;
}

function unquote(quoted) {
  return quoted ? JSON.parse(quoted) : "";
}
