// Finds a target in a tool's snapshot. All three tools print an indented `role "name"` on each line.

const LINE = /^(\s*)(?:- )?'?([\w-]+)(?: "((?:[^"\\]|\\.)*)")?(.*)$/;
const ICON_GLYPHS = /\p{Private_Use}/gu;

/** The target's ref, which `refPattern` picks out of a line, or undefined. */
export function findRef(snapshot, { role, name, after }, refPattern) {
  const nodes = snapshot.split("\n").flatMap(parse);
  const start = after ? nodes.findIndex((node) => isNamed(node.label, after)) : 0;
  if (start < 0) return undefined;
  const fits = (node, index) =>
    index >= start &&
    refPattern.test(node.rest) &&
    (!role || node.role === role) &&
    (!name || isNamed(labelOf(nodes, index), name));
  return nodes.find(fits)?.rest.match(refPattern)[0];
}

function parse(line) {
  const [, indent, role, name, rest] = line.match(LINE) ?? [];
  if (!role) return [];
  const inline = rest.match(/(?:^|\]'?): "?(.*?)"?$/)?.[1];
  const label = role.startsWith("/") ? "" : (name ?? inline ?? "");
  return [{ depth: indent.length, role, label, rest }];
}

/** A node's name or own text. A tool may leave out a name that the lines under it spell. */
function labelOf(nodes, index) {
  const { label, depth } = nodes[index];
  if (label) return label;
  const end = nodes.findIndex((node, at) => at > index && node.depth <= depth);
  const under = nodes.slice(index + 1, end < 0 ? undefined : end);
  return under.map((node) => node.label).join(" ");
}

function isNamed(label, name) {
  const plain = label.replace(ICON_GLYPHS, "").replace(/\s+/g, " ").trim();
  return name instanceof RegExp ? name.test(plain) : plain.toLowerCase() === name.toLowerCase();
}
