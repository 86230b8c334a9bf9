// Whether a person could see a box. It works outwards from the box through each ancestor that clips
// or scrolls it, from the browser's layout alone, and shares nothing with the page script.

import { ancestry, descendants } from "./layout.mjs";

/** It must be in a snapshot, it may be, or it must not be. */
export const [PAINTED, EXCUSED, UNSEEN] = ["painted", "excused", "unseen"];

const CONTROL = /^(a|button|input|select|textarea|summary)$/;
const AXES = [
  { start: "left", end: "right", overflow: "overflow-x", at: 0, size: 2 },
  { start: "top", end: "bottom", overflow: "overflow-y", at: 1, size: 3 },
];

/** The verdict on `box`, which is drawn by `node`. */
export function verdictOn(node, box) {
  if (node.style?.visibility !== "visible") return UNSEEN;
  const line = ancestry(node).filter((at) => at.style && at.name !== "#text");
  const folded = (at, index) =>
    (at !== node && at.style["content-visibility"] === "hidden") ||
    (at.name === "details" &&
      at !== node &&
      !("open" in at.attributes) &&
      line[index - 1]?.name !== "summary");
  const unseenFrame = (at) => at.name === "iframe" && at.style.visibility !== "visible";
  if (line.some(folded) || line.some(unseenFrame)) return UNSEEN;
  if (line.some((at) => at.style["animation-iteration-count"]?.includes("infinite")))
    return EXCUSED;
  const faded = line.filter(isTransparent);
  const obstacle = obstacleTo(box, node, line);
  // Text for screen readers is a speck or far away.
  const speck = line.find(
    (at) =>
      at.box && isSpeck(at.box) && at.client.length > 0 && at.style["overflow-x"] !== "visible",
  );
  if (speck || box.right < -500) return EXCUSED;
  if (faded.length === 0 && !obstacle) {
    const legible = box.width * box.height > 4 && box.right > 10;
    return legible ? PAINTED : EXCUSED;
  }
  if (faded.some((at) => !mayShowOnHover(at))) return UNSEEN;
  return obstacle && !isExcusedFrom(obstacle, node, line) ? UNSEEN : EXCUSED;
}

function isSpeck({ width, height }) {
  return width <= 2 && height <= 2 && width * height > 0;
}

function isTransparent({ style }) {
  const masked = /^(inset\((50|100)%|inset\(.*100%|circle\(0)/.test(style["clip-path"]);
  return Number(style.opacity) <= 0.01 || style.filter === "opacity(0)" || masked;
}

/** A control that still takes the pointer. Whether hovering shows it is for other tests to say. */
function mayShowOnHover(node) {
  const usable = (at) => CONTROL.test(at.name) || "tabindex" in at.attributes || at.attributes.role;
  return node.style["pointer-events"] !== "none" && descendants(node).some(usable);
}

/** A script may scroll the box; a line that is cut short or a row that is counts as a whole. */
function isExcusedFrom(obstacle, node, line) {
  if (obstacle.name === "#document") {
    return node.parent.attributes.href?.startsWith("#") && node.parent.style.position !== "static";
  }
  const inside = line.slice(0, line.indexOf(obstacle));
  const around = line.slice(inside.length, inside.length + 4);
  if (obstacle.client[2] * obstacle.client[3] === 0) return false;
  const block = line.find((at) => at.style.display !== "inline");
  const row = inside.find((at) => at.name === "tr" || at.attributes.role === "row");
  const partlySeen = (at) => at && !obstacleTo(at.box, at, line.slice(line.indexOf(at)));
  return around.some((at) => /wheel/.test(at.listens)) || partlySeen(block) || partlySeen(row);
}

/** The box or document that keeps all of `box` from view, however the page is scrolled. */
function obstacleTo(whole, node, line) {
  let box = { ...whole };
  let position = node.name === "#text" ? "static" : node.style.position;
  for (const at of line) {
    if (at === node) continue;
    if (at.name === "#document") {
      if (!at.box || !fitsPage(box, at, position === "fixed")) return at;
      // From here on the frame's element stands for the box.
      box = { ...at.parent?.box };
      position = "static";
      continue;
    }
    const moved = at.style.transform !== "none" || at.style.translate !== "none";
    const contains = moved || (position === "absolute" && at.style.position !== "static");
    if (/absolute|fixed/.test(position) && !contains) continue;
    position = at.style.position;
    if (/^(html|body|iframe)$/.test(at.name) || at.style.display === "inline") continue;
    if (!AXES.every((axis) => passes(box, at, axis))) return at;
  }
  return null;
}

/** Whether any of `box` shows in `outer` along one axis. Cuts or moves `box` to that part. */
function passes(box, outer, { start, end, overflow, at, size }) {
  const how = outer.style[overflow];
  if (how === "visible" || outer.client.length === 0) return true;
  if (outer.client[size] === 0) return false;
  if (/auto|scroll/.test(how) && outer.scroll[size] > outer.client[size]) {
    const reversed = outer.scroll[at] < 0 || (at === 0 && outer.style.direction === "rtl");
    if (!reversed && box[end] + outer.scroll[at] <= outer.box[start]) return false;
    [box[start], box[end]] = [outer.box[start], outer.box[end]];
    return true;
  }
  box[start] = Math.max(box[start], outer.box[start]);
  box[end] = Math.min(box[end], outer.box[end]);
  return box[end] - box[start] >= 0.5;
}

function fitsPage(box, document, fixed) {
  const { x, y, contentWidth, contentHeight } = document.scrolled;
  const { width, height } = document.box;
  const root = document.children.find((node) => node.name === "html");
  const body = root.children.find((node) => node.name === "body");
  const locked = fixed || [root, body].some((it) => /hidden|clip/.test(it?.style?.["overflow-x"]));
  const [left, right] = locked ? [x, x + width] : [0, contentWidth];
  const [top, bottom] = fixed ? [y, y + height] : [0, contentHeight];
  return box.right > left && box.left < right && box.bottom > top && box.top < bottom;
}
