// agent-browser's native binary.

import { chmodSync } from "node:fs";
import { peer } from "../places.js";
import type { Point, Setting, Tool } from "../tool.js";
import { command } from "./programs.js";

export const BINARY = peer(`agent-browser/bin/agent-browser-${process.platform}-${process.arch}`);
// Its install script does this, and install scripts are not run.
chmodSync(BINARY, 0o755);

type Step = (string | number)[];

export async function agentBrowser({ cdp }: Setting): Promise<Tool> {
  let after: Step[] = [];
  /** Several steps go in one process. */
  const run = (...own: Step[]) => {
    const steps = [...own, ...after].map((step) => step.map(String));
    const quoted = steps.map((step) => step.map((word) => JSON.stringify(word)).join(" "));
    const words = steps.length === 1 ? steps[0] : ["batch", "--bail", ...quoted];
    return command(BINARY, cdp ? ["--cdp", cdp, ...words] : words);
  };
  const moveTo = ({ x, y }: Point): Step => ["mouse", "move", x, y];
  return {
    open: (url) => run(["open", url]),
    reload: () => run(["reload"]),
    back: () => run(["back"]),
    forward: () => run(["forward"]),
    newTab: (url) => run(["tab", "new", url]),
    switchTab: (index) => run(["tab", `t${index + 1}`]),
    url: () => run(["get", "url"]),
    title: () => run(["get", "title"]),
    text: ({ css }) => run(["get", "text", css]),
    evaluate: (expression) => run(["eval", expression]),
    screenshot: (path) => run(["screenshot", path]),
    viewport: (width, height) => run(["set", "viewport", width, height]),
    waitFor: ({ css }) => run(["wait", css]),
    click: ({ css }) => run(["click", css]),
    clickAndWait: ({ css }, awaited) => run(["click", css], ["wait", awaited.css]),
    clickAt: (point) => run(moveTo(point), ["mouse", "down"], ["mouse", "up"]),
    hover: ({ css }) => run(["hover", css]),
    hoverAt: (point) => run(moveTo(point)),
    scroll: (target, down) => run(moveTo(target), ["mouse", "wheel", down]),
    // Its `type` gives no key events.
    type: ({ css }, text) => run(["focus", css], ...[...text].map((key) => ["press", key])),
    fill: ({ css }, text) => run(["fill", css, text]),
    press: (key) => run(["press", key]),
    drag: (from, to) => run(["drag", from.css, to.css]),
    select: ({ css }, option) => run(["select", css, option]),
    snapshot: () => run(["snapshot", "--compact"]),
    diff: () => run(["snapshot", "--delta"]),
    async seeing(action) {
      after = [["snapshot", "--delta"]];
      return action().finally(() => {
        after = [];
      });
    },
    close: () => run(["close"]),
  };
}
