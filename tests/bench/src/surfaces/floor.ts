// The floor: the bare protocol sends the input and waits for one frame. It finds no element, checks
// nothing and reads nothing back.

import { on, once } from "node:events";
import { writeFileSync } from "node:fs";
import { type Calls, type Point, type Setting, silent, type Tool } from "../tool.js";
import { connect } from "./protocol.js";

// biome-ignore lint/suspicious/noExplicitAny: each method has a result of its own shape.
type Result = any;

export async function floor(setting: Setting): Promise<Tool> {
  const { inbox, write, close } = await connect(setting);
  let last = 0;
  const tabs: { targetId: string; sessionId: string }[] = [];
  let tab: (typeof tabs)[number] | undefined;
  const send = async (method: string, params = {}): Promise<Result> => {
    const sessionId = /^(Target|Browser)\./.test(method) ? undefined : tab?.sessionId;
    write(JSON.stringify({ id: ++last, sessionId, method, params }));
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

  const stopped = async () => {
    for await (const [{ params }] of on(inbox, "Page.frameStoppedLoading")) {
      if (params.frameId === tab?.targetId) return;
    }
  };
  const load = (method: string, params?: object) =>
    silent(Promise.all([stopped(), send(method, params)]));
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
  const key = (key: string) => [
    send("Input.dispatchKeyEvent", { type: "keyDown", key, text: key === "Enter" ? "\r" : key }),
    send("Input.dispatchKeyEvent", { type: "keyUp", key }),
  ];
  /** Waits for events that were sent together, and then for the next frame to begin. */
  const input = async (...events: Promise<unknown>[]) => {
    await Promise.all(events);
    return silent(evaluate("new Promise(requestAnimationFrame)"));
  };
  const hoverAt = (point: Point) => input(mouse("mouseMoved", point));
  const clickAt = (point: Point) =>
    input(
      mouse("mouseMoved", point),
      mouse("mousePressed", point, left),
      mouse("mouseReleased", point, left),
    );
  const type: Calls["type"] = async ({ css }, text) => {
    await evaluate(`${find(css)}.focus()`);
    return input(...[...text].flatMap(key));
  };
  const waitFor: Calls["waitFor"] = ({ css }) =>
    evaluate(
      `new Promise(function look(done) { ${find(css)} ? done("") : setTimeout(look, 4, done) })`,
    );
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
    waitFor,
    clickAndWait: (target, awaited) => clickAt(target).then(() => waitFor(awaited)),
    click: clickAt,
    clickAt,
    hover: hoverAt,
    hoverAt,
    scroll: (point, deltaY) => input(mouse("mouseWheel", point, { deltaX: 0, deltaY })),
    type,
    async fill({ css }, text) {
      await evaluate(`${find(css)}.focus(), ${find(css)}.select()`);
      return input(send("Input.insertText", { text }));
    },
    press: (name) => input(...key(name)),
    async drag(from, to) {
      await mouse("mousePressed", from, left);
      for (const point of [{ ...from, x: from.x + 8 }, to, to]) {
        await mouse("mouseMoved", point, { button: "left", buttons: 1 });
      }
      return input(mouse("mouseReleased", to, left));
    },
    select: (target, option) => type(target, option),
    snapshot: () => evaluate("document.body.innerText"),
    diff: () => silent(evaluate("0")),
    close,
  };
}
