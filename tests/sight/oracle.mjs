// Nothing lost, nothing invented: every text that the browser paints and a person could scroll to
// is in the full snapshot, in reading order, and every text in it is painted or is a name.
//
// Texts are compared by their letters and digits, so spacing, case and symbols don't count.

import { setTimeout as sleep } from "node:timers/promises";
import { ancestry, captureLayout, descendants } from "./layout.mjs";
import { PAINTED, UNSEEN, verdictOn } from "./paint.mjs";
import { misplaced } from "./reading-order.mjs";

/** A page that keeps changing is looked at this many times, and only lasting faults count. */
const TRIES = 4;
const LONGEST_FADE = 600;
const NAMING = ["aria-label", "alt", "title", "placeholder", "aria-placeholder", "label", "value"];

const lettersOf = (text = "") => text.toLowerCase().replace(/[^\p{L}\p{N}]|\p{Lm}/gu, "");

/**
 * What is wrong with the snapshot of a Playwright page, one line for each fault.
 * @param takeNodes Gives the `nodes` of a full snapshot.
 */
export async function checkSight(page, takeNodes) {
  let faults;
  for (let tries = 0; tries < TRIES; tries++) {
    const before = await captureLayout(page);
    const texts = textsIn(before);
    const nodes = await takeNodes();
    const found = await withoutRevealed(page, before, nodes, compare(before, texts, nodes));
    faults = faults?.filter((fault) => found.includes(fault)) ?? found;
    if (faults.length === 0) break;
    const print = (all) => all.map((it) => `${it.letters} ${it.verdict} ${it.box.top}`).join();
    if (print(textsIn(await captureLayout(page))) === print(texts)) break;
  }
  return faults;
}

/** A link or a button that shows on hover or on focus isn't invented, if it really does show then. */
async function withoutRevealed(page, root, nodes, faults) {
  const doubted = faults.filter((it) => /^invented: (link|button) /.test(it));
  const isDoubted = ({ spoken }) =>
    doubted.some((it) => it.endsWith(JSON.stringify(spoken?.trim())));
  const controls = descendants(root).filter(isDoubted);
  if (controls.length === 0) return faults;
  const session = await page.context().newCDPSession(page);
  for (const method of ["DOM.enable", "CSS.enable", "DOM.getDocument"]) await session.send(method);
  const elements = controls.flatMap(ancestry).filter((it) => it.id && !it.name.startsWith("#"));
  const backendNodeIds = [...new Set(elements.map((it) => it.id))];
  const { nodeIds } = await session.send("DOM.pushNodesByBackendIdsToFrontend", { backendNodeIds });
  for (const [at, nodeId] of nodeIds.entries()) {
    const own = controls.some(({ id }) => id === backendNodeIds[at])
      ? ["focus", "focus-visible"]
      : [];
    const forcedPseudoClasses = ["hover", "focus-within", ...own];
    if (nodeId) await session.send("CSS.forcePseudoState", { nodeId, forcedPseudoClasses });
  }
  await sleep(LONGEST_FADE);
  const revealed = await captureLayout(page);
  await session.detach();
  await sleep(LONGEST_FADE);
  const left = compare(revealed, textsIn(revealed), nodes);
  return faults.filter((it) => !doubted.includes(it) || left.includes(it));
}

function textsIn(root) {
  return descendants(root).flatMap((node) => {
    const text = node.runs.map((run) => run.text).join("");
    const letters = lettersOf(text);
    if (!letters) return [];
    const { box } = node.runs.find((run) => lettersOf(run.text));
    return { node, text: text.trim(), letters, box, verdict: verdictOn(node, box) };
  });
}

function compare(root, texts, nodes) {
  const all = descendants(root);
  const lines = nodes.flatMap(({ role, name, value }) => [
    { role, text: name, letters: lettersOf(name) },
    { role: "value", text: value, letters: lettersOf(value) },
  ]);
  const modal = topModal(all);
  const due = texts.filter(({ verdict, node }) => verdict === PAINTED && !isWaived(node, modal));
  const canvases = all.filter(
    (node) => node.name === "canvas" && node.box?.height >= 48 && node.box.width >= 48,
  );
  const drawn = canvases.filter((it) => verdictOn(it, it.box) === PAINTED && !isWaived(it, modal));
  const owned = nodes.filter(({ states }) => states?.includes("content-not-shown"));
  return [
    ...lost(due, lines).map(({ text }) => `lost: ${JSON.stringify(text)}`),
    ...invented(all, texts, lines).map((it) => `invented: ${it.role} ${JSON.stringify(it.text)}`),
    ...misplaced(due, texts, lines).map(([a, b]) => `out of order: "${b.text}" before "${a.text}"`),
    ...(drawn.length > owned.length ? ["a canvas is not said to hold more than is shown"] : []),
  ];
}

function topModal(all) {
  const isDialog = ({ name, attributes }) => name === "dialog" || /dialog/.test(attributes.role);
  const isPopup = (node) => isDialog(node) || /^(listbox|menu)$/.test(node.attributes.role);
  const open = all.filter((it) => it.box && isPopup(it) && verdictOn(it, it.box) !== UNSEEN);
  const claims = (it) => it.attributes["aria-modal"] === "true" || it.name === "dialog";
  // Without that claim, a popup is modal if the page beside it has been marked as shut off.
  const isolates = (it) =>
    ancestry(it).some(
      (at) =>
        at.parent?.name === "body" &&
        at.parent.children.some((other) => other !== at && isMarked(other)),
    );
  return open.findLast((it) => claims(it) || isolates(it));
}

function isMarked({ attributes }) {
  return attributes["aria-hidden"] === "true" || "inert" in attributes;
}

/** The page behind a modal, an icon's ligature, and the number that an item's place tells. */
function isWaived(node, modal) {
  const line = ancestry(node);
  if (modal && !line.includes(modal)) return true;
  if (line.some(isMarked) && /icon|symbol/i.test(node.style["font-family"])) return true;
  if (node.name !== "::marker") return false;
  const items = node.parent.parent.children.filter((it) => it.style?.display === "list-item");
  return node.runs[0].text.trim() === `${items.indexOf(node.parent) + 1}.`;
}

/** Each text uses up its letters in some line, so one that is painted twice must be there twice. */
function lost(texts, lines) {
  const left = lines.map((line) => line.letters).filter(Boolean);
  return texts
    .toSorted((a, b) => b.letters.length - a.letters.length)
    .filter(({ letters }) => {
      const whole = left.indexOf(letters);
      const at = whole >= 0 ? whole : left.findIndex((line) => line.includes(letters));
      if (at >= 0) left.splice(at, 1, ...left[at].replace(letters, " ").split(" "));
      return at < 0;
    });
}

/** The lines that can't be put together from what is painted or, unless they are text, from names. */
function invented(all, texts, lines) {
  const painted = new Set(texts.filter((it) => it.verdict !== UNSEEN).map((it) => it.letters));
  const names = new Set(painted);
  for (const node of all) {
    // What has no box of its own, such as an option, is as visible as what it is in.
    const boxed = ancestry(node).find((at) => at.box && at.name !== "#text");
    const inPlace = /^(select|canvas|svg)$/.test(boxed?.name);
    const field = /^(input|select|textarea)$/.test(boxed?.name);
    if (!(boxed === node || inPlace || node.spoken)) continue;
    if (!field && boxed && verdictOn(boxed, boxed.box) === UNSEEN && boxed.box.height > 0) continue;
    const { attributes } = node;
    const values = [node.value, attributes["aria-valuetext"], attributes["aria-valuenow"]];
    for (const text of [node.spoken, ...values, ...NAMING.map((name) => attributes[name])]) {
      names.add(lettersOf(text));
    }
    if (inPlace) for (const set of [names, painted]) set.add(lettersOf(node.source));
  }
  return lines.filter(({ role, letters }) => !isMadeOf(letters, role === "text" ? painted : names));
}

function isMadeOf(letters, pieces) {
  if (letters === "" || pieces.has(letters)) return true;
  const fitting = [...pieces].filter((piece) => piece && letters.includes(piece));
  const reached = new Set([0]);
  for (const at of reached) {
    for (const piece of fitting) if (letters.startsWith(piece, at)) reached.add(at + piece.length);
  }
  return reached.has(letters.length);
}
