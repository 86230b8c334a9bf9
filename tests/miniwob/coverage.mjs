// Whether every element that takes a click has a ref, or an ancestor with one. Chrome says which
// elements those are, over a connection of its own.

import { chromium } from "playwright-core";

const MARK = "data-oracle";

export async function openOracle(stage) {
  const browser = await chromium.connectOverCDP(stage.endpoint);
  const [context] = browser.contexts();
  const [page] = context.pages();
  const protocol = await context.newCDPSession(page);
  const json = async (...args) => JSON.parse(await stage.tabhand("--json", ...args));

  /** The marks of the elements that are drawn and respond to a click. */
  async function clickable() {
    await page.evaluate((mark) => {
      for (const [index, element] of document.querySelectorAll("body *").entries()) {
        element.setAttribute(mark, index);
      }
    }, MARK);
    const shot = await protocol.send("DOMSnapshot.captureSnapshot", { computedStyles: [] });
    const { nodes } = shot.documents[0];
    const marks = nodes.isClickable.index.flatMap((index) => {
      const words = nodes.attributes[index].map((at) => shot.strings[at]);
      return words.includes(MARK) ? words[words.indexOf(MARK) + 1] : [];
    });
    return page.evaluate(
      ([mark, marks]) =>
        marks.flatMap((own) => {
          const element = document.querySelector(`[${mark}="${own}"]`);
          const { width, height } = element.getBoundingClientRect();
          const drawn = width * height > 0 && element.checkVisibility({ visibilityProperty: true });
          const isUnseenSpeck = !element.checkVisibility({ opacityProperty: true }) && height < 10;
          // A click on a label is a click on its control.
          const taker = element.control ?? element;
          const html = taker.outerHTML.slice(0, 120);
          return drawn && !isUnseenSpeck
            ? { mark: `${mark}="${taker.getAttribute(mark)}"`, html }
            : [];
        }),
      [MARK, marks],
    );
  }

  async function hasOwnRef(mark) {
    const ref = (await json("snapshot", `[${mark}]`, "--max-depth=0")).nodes[0]?.ref;
    const box = (target) => stage.tabhand("get", "box", target);
    return Boolean(ref) && (await box(ref)) === (await box(`[${mark}]`));
  }

  return {
    close: () => browser.close(),
    /** How many have a ref, how many only an ancestor with one, and the markup of the rest. */
    async count() {
      const counts = { own: 0, inherited: 0, missed: [] };
      let inside;
      for (const { mark, html } of await clickable()) {
        if (await hasOwnRef(mark)) {
          counts.own++;
          continue;
        }
        if (inside === undefined) {
          inside = "";
          for (const { ref } of (await json("snapshot", "--full", "--interactive")).nodes) {
            inside += await stage.tabhand("get", "html", ref);
          }
        }
        if (inside.includes(mark)) counts.inherited++;
        else counts.missed.push(html);
      }
      return counts;
    },
  };
}
