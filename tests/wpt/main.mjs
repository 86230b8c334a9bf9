// Compares tabhand's names and roles with Chrome's own tree, on the page of roles beside this file
// and on whichever of the Web Platform Tests' folders a copy has.
// Usage: node tests/wpt/main.mjs TABHAND [FOLDER_OF_THE_TESTS]

import { execFile } from "node:child_process";
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { chromium } from "playwright-core";
import { files, serve } from "../support/site.mjs";
import { casesOn } from "./cases.mjs";
import { ROLE_PAGE } from "./role-page.mjs";

const FOLDERS = ["accname", "html-aam", "wai-aria/role"];
/** The share of cases, of each kind, on which tabhand must agree with Chrome. */
const NEEDED = 0.98;
/** Stands for the tests' harness, which would need WebDriver: the cases are read from the page. */
const NO_HARNESS = "var AriaUtils = new Proxy({}, { get: () => () => {} });";

const [binary, root] = process.argv.slice(2);
const folders = FOLDERS.filter((folder) => root && existsSync(join(root, folder)));
if (root && folders.length === 0) {
  console.error(`WPT must name a copy of web-platform-tests/wpt; it lacks ${FOLDERS.join(", ")}`);
  process.exit(2);
}

const copied = folders
  .flatMap((folder) =>
    readdirSync(join(root, folder), { recursive: true }).map((name) => `${folder}/${name}`),
  )
  .filter((path) => path.endsWith(".html"))
  .filter((path) => /data-expected(label|role)/.test(readFileSync(join(root, path), "utf8")))
  .sort();
const pages = ["roles.html", ...copied];

const home = mkdtempSync(join(tmpdir(), "wpt-"));
const env = { ...process.env, TABHAND_HOME: home, TABHAND_SESSION: "default" };
const tabhand = async (...words) =>
  (await promisify(execFile)(binary, words, { env, maxBuffer: 1 << 28 })).stdout;

async function measure(url) {
  const profile = join(home, "profile");
  await tabhand(
    "open",
    "about:blank",
    `--profile=${profile}`,
    "--chrome-arg=--remote-debugging-port=0",
    "--chrome-arg=--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
  );
  const [port] = readFileSync(join(profile, "DevToolsActivePort"), "utf8").split("\n");
  const browser = await chromium.connectOverCDP(`http://127.0.0.1:${port}`);
  const [page] = browser.contexts()[0].pages();
  console.log(`Chrome ${browser.version()}, ${copied.length} pages from [${folders.join(", ")}]`);
  const results = [];
  for (const path of pages) {
    await tabhand("open", `${url}/${path}`, "--wait=load");
    await page.waitForURL(`${url}/${path}`);
    results.push(...(await casesOn(page, tabhand)).map((result) => ({ path, ...result })));
  }
  await browser.close();
  return results;
}

function report(results) {
  for (const { path, kind, title, expected, chrome, tabhand } of results) {
    if (tabhand === chrome && chrome === expected) continue;
    const mark = tabhand === chrome ? "as Chrome, not as expected" : "NOT AS CHROME";
    const values = JSON.stringify({ tabhand, chrome, expected });
    console.log(`${mark}: ${path}: ${kind} of ${title}: ${values}`);
  }
  for (const kind of new Set(["role", ...results.map((result) => result.kind)])) {
    const all = results.filter((result) => result.kind === kind);
    const count = (a, b) => all.filter((result) => result[a] === result[b]).length;
    const agreed = count("tabhand", "chrome");
    console.log(
      `${all.length} ${kind}s: tabhand agrees with Chrome on ${agreed} ` +
        `(${((100 * agreed) / all.length).toFixed(1)}%) and is as expected on ` +
        `${count("tabhand", "expected")}; Chrome is as expected on ${count("chrome", "expected")}`,
    );
    if (!(agreed / all.length >= NEEDED)) process.exitCode = 1;
  }
  const texts = results.filter((result) => result.showsText).length;
  console.log(`${texts} nameless boxes show their only text, and count as having no name`);
}

const site = await serve((path) => {
  if (path === "/roles.html") return ROLE_PAGE;
  return /aria-utils\.js$/.test(path) ? NO_HARNESS : root && files(root)(path);
});
try {
  report(await measure(site.url));
} finally {
  site.close();
  await tabhand("stop", "--force");
  rmSync(home, { recursive: true, force: true, maxRetries: 10 });
}
