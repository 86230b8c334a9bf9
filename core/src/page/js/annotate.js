// Refs on a screenshot. They are drawn on the picture, so the page sees nothing of it.

const INKS = ["#c2185b", "#1565c0", "#2e7d32", "#6a1b9a", "#bf360c", "#00695c"];
const LABEL_HEIGHT = 14;

/**
 * The part of each element that a picture would show, or null.
 * @param {number[]} ids
 */
function shownBoxes(ids) {
  return ids.map((id) => {
    const element = byId.get(id)?.element;
    const box = element?.isConnected ? unclipped(element) : null;
    return element && box && !isCovered(element, box) ? box.toJSON() : null;
  });
}

/** @param {Element} element */
function unclipped(element) {
  const boxes = boxesOf(element);
  /** @type {DOMRect | null} */
  let box = (boxes.length > 1 ? element.getBoundingClientRect() : boxes[0]) ?? null;
  let position = "static";
  for (const at of lineage(element)) {
    if (!box || position === "fixed" || at === document.body) break;
    const computed = getComputedStyle(at);
    if (position === "absolute" && computed.position === "static") continue;
    position = computed.position;
    if (computed.overflow !== "visible" && !FLOWING.has(computed.display)) {
      box = overlap(box, at.getBoundingClientRect());
    }
  }
  return box;
}

/**
 * Only what is in the viewport can be hit-tested.
 * @param {Element} element
 * @param {DOMRect} whole
 */
function isCovered(element, whole) {
  const box = overlap(whole, new DOMRect(0, 0, innerWidth, innerHeight));
  if (!box || getComputedStyle(element).pointerEvents === "none") return false;
  return spotsIn(element, null).every(([x, y]) => {
    const hit = elementAt(x, y);
    return !hit || !(reaches(hit, element) || isTrim(hit, element));
  });
}

/**
 * @param {string} base64
 * @param {{ type: string, quality: number }} format
 * @param {number} width The picture's, in CSS pixels.
 * @param {{ ref: string, x: number, y: number, width: number, height: number }[]} marks
 */
async function drawRefs(base64, format, width, marks) {
  const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
  const picture = await createImageBitmap(new Blob([bytes]));
  const canvas = new OffscreenCanvas(picture.width, picture.height);
  const pen = /** @type {OffscreenCanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const scale = picture.width / width;
  pen.drawImage(picture, 0, 0);
  picture.close();
  pen.scale(scale, scale);
  pen.font = "bold 11px sans-serif";
  const inkOf = (/** @type {number} */ index) => INKS[index % INKS.length] ?? "";
  marks.forEach((mark, index) => {
    pen.strokeStyle = inkOf(index);
    pen.strokeRect(Math.round(mark.x) + 0.5, Math.round(mark.y) + 0.5, mark.width, mark.height);
  });
  const area = new DOMRect(0, 0, width, canvas.height / scale);
  const taken = marks.map((mark) => DOMRect.fromRect(mark)).filter((box) => box.height < 60);
  marks.forEach((mark, index) => {
    const label = placeLabel(
      DOMRect.fromRect(mark),
      pen.measureText(mark.ref).width + 4,
      area,
      taken,
    );
    taken.push(label);
    pen.fillStyle = inkOf(index);
    pen.fillRect(label.x, label.y, label.width, label.height);
    pen.fillStyle = "white";
    pen.fillText(mark.ref, label.x + 2, label.bottom - 3);
  });
  const drawn = new Uint8Array(await (await canvas.convertToBlob(format)).arrayBuffer());
  let binary = "";
  for (let at = 0; at < drawn.length; at += 8192) {
    binary += String.fromCharCode(...drawn.subarray(at, at + 8192));
  }
  return btoa(binary);
}

/**
 * The place at a box's edge where a label hides the least of other labels and small controls.
 * @param {DOMRect} box
 * @param {number} width
 * @param {DOMRect} area
 * @param {DOMRect[]} taken
 */
function placeLabel(box, width, area, taken) {
  const { left, right, top, bottom } = box;
  const places = [
    [left, top - LABEL_HEIGHT],
    [right, top],
    [left - width, top],
    [left, bottom],
    [right - width, top],
  ].map(([x = 0, y = 0]) => {
    const within = (/** @type {number} */ at, /** @type {number} */ most) =>
      Math.round(Math.max(0, Math.min(at, most)));
    const corner = [within(x, area.width - width), within(y, area.height - LABEL_HEIGHT)];
    const place = new DOMRect(corner[0], corner[1], width, LABEL_HEIGHT);
    const hidden = taken.flatMap((other) => overlap(place, other) ?? []);
    return { place, cost: hidden.reduce((sum, part) => sum + part.width * part.height, 0) };
  });
  return places.reduce((best, next) => (next.cost < best.cost ? next : best)).place;
}
