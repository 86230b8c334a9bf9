// Refs on a screenshot. They are drawn on the picture, so the page sees nothing of it.

import { boxesOf, overlap, spotsIn } from "./boxes.ts";
import { byId } from "./entries.ts";
import { ancestry, elementAt } from "./flat-tree.ts";
import type { PictureFormat, Rectangle, RefMark } from "./generated/messages.ts";
import { isFieldDecoration, reaches } from "./hit-test.ts";
import { FLOWING } from "./style.ts";

const COLOURS = ["#c2185b", "#1565c0", "#2e7d32", "#6a1b9a", "#bf360c", "#00695c"];
const LABEL_HEIGHT = 14;

/** The part of each element that a picture would show, or null. */
export function shownBoxes(ids: number[]): (Rectangle | null)[] {
  return ids.map((id) => {
    const element = byId.get(id)?.element;
    const box = element?.isConnected ? unclippedBox(element) : null;
    return element && box && !isCovered(element, box) ? (box.toJSON() as Rectangle) : null;
  });
}

/** The part of the element's box that its ancestors' overflow leaves visible. */
function unclippedBox(element: Element) {
  const boxes = boxesOf(element);
  let box: DOMRect | null = (boxes.length > 1 ? element.getBoundingClientRect() : boxes[0]) ?? null;
  let position = "static";
  for (const at of ancestry(element)) {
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
 * Whether other elements hide all of it. Outside the viewport hit tests can't tell, so it counts as
 * uncovered.
 */
function isCovered(element: Element, whole: DOMRect) {
  const box = overlap(whole, new DOMRect(0, 0, innerWidth, innerHeight));
  if (!box || getComputedStyle(element).pointerEvents === "none") return false;
  return spotsIn(element, null).every(([x, y]) => {
    const hit = elementAt(x, y);
    return !hit || !(reaches(hit, element) || isFieldDecoration(hit, element));
  });
}

/**
 * Gives the picture, in base64, with a box and a label drawn for each mark.
 * @param width The picture's width in CSS pixels.
 */
export async function drawRefs(
  base64: string,
  format: PictureFormat,
  width: number,
  marks: RefMark[],
) {
  const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
  const picture = await createImageBitmap(new Blob([bytes]));
  const canvas = new OffscreenCanvas(picture.width, picture.height);
  const context = canvas.getContext("2d") as OffscreenCanvasRenderingContext2D;
  const scale = picture.width / width;
  context.drawImage(picture, 0, 0);
  picture.close();
  context.scale(scale, scale);
  context.font = "bold 11px sans-serif";
  const colourAt = (index: number) => COLOURS[index % COLOURS.length] ?? "";
  marks.forEach((mark, index) => {
    context.strokeStyle = colourAt(index);
    context.strokeRect(Math.round(mark.x) + 0.5, Math.round(mark.y) + 0.5, mark.width, mark.height);
  });
  const area = new DOMRect(0, 0, width, canvas.height / scale);
  const taken = marks.map((mark) => DOMRect.fromRect(mark)).filter((box) => box.height < 60);
  marks.forEach((mark, index) => {
    const label = placeLabel(
      DOMRect.fromRect(mark),
      context.measureText(mark.ref).width + 4,
      area,
      taken,
    );
    taken.push(label);
    context.fillStyle = colourAt(index);
    context.fillRect(label.x, label.y, label.width, label.height);
    context.fillStyle = "white";
    context.fillText(mark.ref, label.x + 2, label.bottom - 3);
  });
  const drawn = new Uint8Array(await (await canvas.convertToBlob(format)).arrayBuffer());
  let binary = "";
  for (let at = 0; at < drawn.length; at += 8192) {
    binary += String.fromCharCode(...drawn.subarray(at, at + 8192));
  }
  return btoa(binary);
}

/** The place at a box's edge where a label hides the least of other labels and small controls. */
function placeLabel(box: DOMRect, width: number, area: DOMRect, taken: DOMRect[]) {
  const { left, right, top, bottom } = box;
  const places = [
    [left, top - LABEL_HEIGHT],
    [right, top],
    [left - width, top],
    [left, bottom],
    [right - width, top],
  ].map(([x = 0, y = 0]) => {
    const within = (at: number, most: number) => Math.round(Math.max(0, Math.min(at, most)));
    const corner = [within(x, area.width - width), within(y, area.height - LABEL_HEIGHT)];
    const place = new DOMRect(corner[0], corner[1], width, LABEL_HEIGHT);
    const hidden = taken.flatMap((other) => overlap(place, other) ?? []);
    return { place, cost: hidden.reduce((sum, part) => sum + part.width * part.height, 0) };
  });
  return places.reduce((best, next) => (next.cost < best.cost ? next : best)).place;
}
