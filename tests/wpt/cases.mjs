// The cases on one page of the Web Platform Tests: what the page expects, what Chrome's own
// accessibility tree says, and the first line of tabhand's snapshot of the same element.

const CASES = "[data-expectedlabel], [data-expectedrole]";
/** Roles that mean "no role" in Chrome's tree or in a snapshot. */
const NO_ROLE = new Set(["", "none", "generic", "text"]);

/** Runs in the page. Numbers its cases, and says what each expects. */
function number(selector) {
  return [...document.querySelectorAll(selector)].map((element, index) => {
    const markup = element.cloneNode(false).outerHTML.replace(/ (data-[\w-]+|class)="[^"]*"/g, "");
    element.setAttribute("data-case", index);
    const { expectedlabel: name, expectedrole: role, testname } = element.dataset;
    return { expected: { name, role }, title: testname ?? markup, text: element.textContent };
  });
}

/** The tests' own comparison: runs of ASCII white space count as one space, and none at the ends. */
const collapsed = (text = "") => text.replace(/[\t\n\f\r ]+/g, " ").replace(/^ | $/g, "");
const roleOf = (word = "") => (NO_ROLE.has(word) ? "generic" : word.replace(/^img$/, "image"));

/**
 * One result for each expectation on the page that `page` and `tabhand` both have open.
 * @param {import("playwright-core").Page} page
 * @param {(...words: string[]) => Promise<string>} tabhand
 */
export async function casesOn(page, tabhand) {
  const cases = await page.evaluate(number, CASES);
  if (cases.length === 0) return [];
  const selectors = cases.map((_, index) => `[data-case="${index}"]`);
  const steps = selectors.map((selector) => `snapshot 'css=${selector}' --full`);
  const { results } = JSON.parse(await tabhand("--json", "batch", "--timeout=600000", ...steps));
  const chromes = await chromeNodes(page, selectors);
  return cases.flatMap(({ expected, title, text }, index) => {
    const [chrome, [line = { role: "", name: "" }]] = [chromes[index], results[index].nodes];
    const found = [];
    if (expected.role !== undefined) {
      const roles = { expected: expected.role, chrome: chrome.role?.value, tabhand: line.role };
      found.push({ kind: "role", title, ...mapValues(roles, roleOf) });
    }
    if (expected.name !== undefined) {
      const names = { expected: expected.name, chrome: chrome.name?.value, tabhand: line.name };
      const result = { kind: "name", title, ...mapValues(names, collapsed) };
      // A nameless box that holds only text shows that text where a name would stand.
      const showsText = result.chrome === "" && !line.ref && result.tabhand === collapsed(text);
      found.push(showsText && result.tabhand ? { ...result, tabhand: "", showsText } : result);
    }
    return found;
  });
}

function mapValues(object, change) {
  return Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value)]));
}

async function chromeNodes(page, selectors) {
  const session = await page.context().newCDPSession(page);
  const nodeOf = async (selector) => {
    const expression = `document.querySelector(${JSON.stringify(selector)})`;
    const { objectId } = (await session.send("Runtime.evaluate", { expression })).result;
    const only = { objectId, fetchRelatives: false };
    return (await session.send("Accessibility.getPartialAXTree", only)).nodes[0];
  };
  const nodes = await Promise.all(selectors.map(nodeOf));
  await session.detach();
  return nodes;
}
