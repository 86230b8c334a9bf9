// The bare protocol: the floor, with no waiting and no checks.

import { spawn } from "node:child_process";
import { EventEmitter, once } from "node:events";
import { writeFileSync } from "node:fs";
import type { Readable, Writable } from "node:stream";
import { type Point, type Setting, silent, type Tool, thenRead } from "../tool.js";

// biome-ignore lint/suspicious/noExplicitAny: each method has a result of its own shape.
type Result = any;

export async function rawCdp({ chrome, folder }: Setting): Promise<Tool> {
  const flags = ["--headless", "--remote-debugging-pipe", "--window-size=1280,720", "about:blank"];
  const child = spawn(chrome, [`--user-data-dir=${folder}/profile`, ...flags], {
    stdio: ["ignore", "ignore", "ignore", "pipe", "pipe"],
  });
  const inbox = new EventEmitter();
  let [rest, last] = ["", 0];
  (child.stdio[4] as Readable).setEncoding("utf8").on("data", (chunk: string) => {
    const frames = chunk.split("\0");
    frames[0] = rest + frames[0];
    rest = frames.pop() ?? "";
    for (const frame of frames.map((it) => JSON.parse(it))) {
      inbox.emit(String(frame.id ?? frame.method), frame);
    }
  });
  const tabs: { targetId: string; sessionId: string }[] = [];
  let tab: (typeof tabs)[number] | undefined;
  const send = async (method: string, params = {}): Promise<Result> => {
    const sessionId = /^(Target|Browser)\./.test(method) ? undefined : tab?.sessionId;
    const frame = JSON.stringify({ id: ++last, sessionId, method, params });
    (child.stdio[3] as Writable).write(`${frame}\0`);
    const [{ result, error }] = await once(inbox, String(last));
    if (error) throw new Error(error.message);
    return result;
  };
  const newTab = async () => {
    const { targetId } = await send("Target.createTarget", { url: "about:blank" });
    tab = { targetId, ...(await send("Target.attachToTarget", { targetId, flatten: true })) };
    tabs.push(tab as NonNullable<typeof tab>);
    await send("Page.enable");
  };
  await newTab();

  const load = (method: string, params?: object) =>
    silent(Promise.all([once(inbox, "Page.frameStoppedLoading"), send(method, params)]));
  const open = (url: string) => load("Page.navigate", { url });
  const step = async (by: number) => {
    const { currentIndex, entries } = await send("Page.getNavigationHistory");
    return load("Page.navigateToHistoryEntry", { entryId: entries[currentIndex + by].id });
  };
  const evaluate = async (expression: string) =>
    String((await send("Runtime.evaluate", { expression, awaitPromise: true })).result.value);
  const find = (css: string) => `document.querySelector(${JSON.stringify(css)})`;
  const mouse = (type: string, { x, y }: Point, more = {}) =>
    silent(send("Input.dispatchMouseEvent", { type, x, y, ...more }));
  const left = { button: "left", clickCount: 1 };
  const hoverAt = (point: Point) => mouse("mouseMoved", point);
  const clickAt = (point: Point) =>
    silent(Promise.all(["mousePressed", "mouseReleased"].map((type) => mouse(type, point, left))));
  const press = async (key: string) => {
    const event = { key, ...(key === "Enter" ? { text: "\r" } : { text: key }) };
    await send("Input.dispatchKeyEvent", { type: "keyDown", ...event });
    return silent(send("Input.dispatchKeyEvent", { type: "keyUp", key }));
  };
  const type: Tool["type"] = async ({ css }, text) => {
    await evaluate(`${find(css)}.focus()`);
    for (const key of text) await press(key);
    return "";
  };
  const snapshot = async () => {
    const { nodes } = await send("Accessibility.getFullAXTree");
    return JSON.stringify(nodes);
  };
  return {
    open,
    reload: () => load("Page.reload"),
    back: () => step(-1),
    forward: () => step(1),
    newTab: (url) => newTab().then(() => open(url)),
    switchTab(index) {
      tab = tabs[index];
      return silent(send("Target.activateTarget", { targetId: tab.targetId }));
    },
    url: () => evaluate("location.href"),
    title: () => evaluate("document.title"),
    text: ({ css }) => evaluate(`${find(css)}.innerText`),
    evaluate,
    async screenshot(path) {
      writeFileSync(path, (await send("Page.captureScreenshot")).data, "base64");
      return "";
    },
    viewport(width, height) {
      const metrics = { width, height, deviceScaleFactor: 1, mobile: false };
      return silent(send("Emulation.setDeviceMetricsOverride", metrics));
    },
    waitFor: ({ css }) =>
      evaluate(
        `new Promise(function look(done) { ${find(css)} ? done("") : setTimeout(look, 4, done) })`,
      ),
    click: clickAt,
    clickAt,
    hover: hoverAt,
    hoverAt,
    scroll: (point, deltaY) => mouse("mouseWheel", point, { deltaX: 0, deltaY }),
    type,
    press,
    async drag(from, to) {
      await mouse("mousePressed", from, left);
      for (const point of [{ ...from, x: from.x + 8 }, to, to]) {
        await mouse("mouseMoved", point, { button: "left", buttons: 1 });
      }
      return mouse("mouseReleased", to, left);
    },
    select: (target, option) => type(target, option),
    snapshot,
    seeing: thenRead(snapshot),
    close: () => Promise.all([once(child, "exit"), void send("Browser.close").catch(() => {})]),
  };
}
