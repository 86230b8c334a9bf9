// The browser's own record of what it laid out, as one tree through frames and shadow roots.

const STYLES = [
  ...["display", "visibility", "opacity", "filter", "clip", "clip-path", "content-visibility"],
  ...["overflow-x", "overflow-y", "position", "transform", "translate", "float", "direction"],
  ...["font-family", "pointer-events", "column-count", "animation-iteration-count"],
];

/**
 * The top document of a Playwright page. A node has `name`, `attributes`, `parent` and `children`.
 * If it was laid out it has `style`, and `box` in its document's coordinates. A text has `runs`.
 */
export async function captureLayout(page) {
  const documents = new Map();
  const owners = new Map();
  for (const frame of page.frames()) {
    // Only the top frame and those in other processes have a session of their own.
    const session = await page
      .context()
      .newCDPSession(frame)
      .catch(() => null);
    if (!session) continue;
    const shot = await session.send("DOMSnapshot.captureSnapshot", {
      computedStyles: STYLES,
      includeDOMRects: true,
    });
    const own = shot.documents.map((document) => readDocument(document, shot.strings));
    const nodes = new Map(own.flatMap(({ nodes }) => nodes.map((node) => [node.id, node])));
    for (const node of nodes.values()) if (node.framed >= 0) adopt(node, own[node.framed]);
    await addNames(session, own, nodes);
    await addListeners(session, nodes);
    owners.set(frame, { session, nodes });
    documents.set(frame, own[0]);
  }
  for (const [frame, document] of documents) {
    let outer = frame.parentFrame();
    while (outer && !owners.has(outer)) outer = outer.parentFrame();
    if (!outer) continue;
    const { session, nodes } = owners.get(outer);
    const owner = await session.send("DOM.getFrameOwner", { frameId: document.frameId });
    adopt(nodes.get(owner.backendNodeId), document);
  }
  for (const { session } of owners.values()) await session.detach();
  return documents.get(page.mainFrame());
}

function adopt(frame, document) {
  document.parent = frame;
  frame.children = [document];
}

function readDocument({ nodes: raw, layout, ...document }, strings) {
  const rare = (list) => new Map(list?.index.map((node, at) => [node, list.value[at]]));
  const framed = rare(raw.contentDocumentIndex);
  const values = new Map([...rare(raw.inputValue), ...rare(raw.textValue)]);
  const nodes = raw.nodeName.map((name, index) => {
    const words = raw.attributes[index].map((at) => strings[at] ?? "");
    const pairs = words.flatMap((word, at) => (at % 2 ? [] : [[word, words[at + 1]]]));
    return {
      id: raw.backendNodeId[index],
      name: strings[name].toLowerCase(),
      attributes: Object.fromEntries(pairs),
      source: strings[raw.nodeValue[index]] ?? "",
      value: strings[values.get(index)] ?? "",
      framed: framed.get(index) ?? -1,
      children: [],
      runs: [],
    };
  });
  for (const [index, node] of nodes.entries()) {
    node.parent = nodes[raw.parentIndex[index]];
    node.parent?.children.push(node);
  }
  for (const [at, index] of layout.nodeIndex.entries()) {
    const node = nodes[index];
    const style = layout.styles[at].map((value, place) => [STYLES[place], strings[value]]);
    const box = sidesOf(layout.bounds[at]);
    node.style ??= Object.fromEntries(style);
    node.box ??= box;
    node.scroll ??= layout.scrollRects[at];
    node.client ??= layout.clientRects[at];
    if (layout.text[at] >= 0) node.runs.push({ text: strings[layout.text[at]], box });
  }
  const { scrollOffsetX: x, scrollOffsetY: y, contentWidth, contentHeight } = document;
  const scrolled = { x, y, contentWidth, contentHeight };
  return Object.assign(nodes[0], { nodes, scrolled, frameId: strings[document.frameId] });
}

function sidesOf([left, top, width, height]) {
  return { left, top, right: left + width, bottom: top + height, width, height };
}

async function addNames(session, documents, nodes) {
  for (const { frameId } of documents) {
    const tree = await session.send("Accessibility.getFullAXTree", { frameId });
    for (const { backendDOMNodeId, name } of tree.nodes) {
      const node = nodes.get(backendDOMNodeId);
      if (node && node.name !== "#text" && name?.value) node.spoken = String(name.value);
    }
  }
}

async function addListeners(session, nodes) {
  const { result } = await session.send("Runtime.evaluate", { expression: "document" });
  const everywhere = { objectId: result.objectId, depth: -1, pierce: true };
  const { listeners } = await session.send("DOMDebugger.getEventListeners", everywhere);
  for (const { backendNodeId, type } of listeners) {
    const node = nodes.get(backendNodeId);
    if (node) node.listens = `${node.listens ?? ""} ${type}`;
  }
}

/** The node and what it is in, nearest first, through frames. */
export function ancestry(node) {
  const line = [];
  for (let at = node; at; at = at.parent) line.push(at);
  return line;
}

/** The node and all that it holds, in the order of the markup. */
export function descendants(root) {
  const all = [];
  for (const stack = [root]; stack.length > 0; ) {
    all.push(stack.pop());
    stack.push(...all.at(-1).children.toReversed());
  }
  return all;
}
