// `tabhand install`, against a loopback stand-in for Google's two servers. Its archive holds a script
// that starts this machine's Chromium. Puppeteer's installer is run against the same stand-in.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { install } from "@puppeteer/browsers";
import { CHROME, ROOT, run, scratch } from "../node/stage.mjs";
import { serve } from "../support/site.mjs";

const BINARY = resolve(ROOT, process.env.CARGO_TARGET_DIR ?? "target", "debug/tabhand");
const PLATFORM = { x64: "linux64", arm64: "linux-arm64" }[process.arch];
const [STABLE, BETA] = ["150.0.1.2", "151.0.3.4"];

function archive(script) {
  const [cwd, top] = [scratch(), `chrome-${PLATFORM}`];
  mkdirSync(join(cwd, top));
  writeFileSync(join(cwd, top, "chrome"), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
  writeFileSync(join(cwd, top, "resources.pak"), randomBytes(200_000));
  execFileSync("python3", ["-m", "zipfile", "-c", "all.zip", top], { cwd });
  return readFileSync(join(cwd, "all.zip"));
}

const GOOD = archive(`touch "$0.used"; exec "${CHROME}" "$@"`);

/** `builds` has each version's archive, or a function that answers in its place. */
async function setUp(t, builds) {
  const fetched = [];
  const { url, close } = await serve((path, _, response) => {
    if (path === "/last-known-good-versions.json") {
      const channel = (name, version) => [name, { channel: name, version, revision: "1" }];
      const channels = Object.fromEntries([channel("Stable", STABLE), channel("Beta", BETA)]);
      return JSON.stringify({ timestamp: new Date(), channels });
    }
    const version = Object.keys(builds).find(
      (it) => path === `/${it}/${PLATFORM}/chrome-${PLATFORM}.zip`,
    );
    fetched.push(version);
    return typeof builds[version] === "function" ? builds[version](response) : builds[version];
  });
  const home = scratch();
  const env = { ...process.env, TABHAND_HOME: home, TABHAND_CHROME: "" };
  const tabhand = (...args) =>
    run(BINARY, ["--json", ...args], { env })
      .catch((it) => it)
      .then((it) => JSON.parse(it.stdout));
  t.after(() => tabhand("stop").then(close));
  const installing = (...args) => tabhand("install", "--mirror", url, ...args);
  return {
    url,
    env,
    fetched,
    tabhand,
    installing,
    kept: () => readdirSync(join(home, "chrome")).sort(),
  };
}

test("the hint names install, and the Chrome that it fetches is then used", async (t) => {
  const { tabhand, installing, fetched } = await setUp(t, { [STABLE]: GOOD, [BETA]: GOOD });
  assert.match((await tabhand("--chrome", "/no/chrome", "get", "url")).hint, /`tabhand install`/);
  const both = await Promise.all([installing(), installing()]);
  assert.deepEqual([both.map((it) => it.downloaded).sort(), fetched], [[false, true], [STABLE]]);
  assert.equal((await installing("beta")).version, BETA);
  const { path } = await installing(STABLE);
  rmSync(`${path}.used`);
  assert.equal((await tabhand("eval", "6 * 7")).result, 42);
  assert.ok(existsSync(`${path}.used`));
});

test("a failed install says why, and leaves the Chrome before it in use", async (t) => {
  const cutShort = async (response) => {
    response.writeHead(200, { "content-length": GOOD.length }).write(GOOD.subarray(0, 9000));
    await sleep(50);
    response.destroy();
    return "";
  };
  const { tabhand, installing, kept } = await setUp(t, {
    [STABLE]: GOOD,
    "1.0.0.1": cutShort,
    "1.0.0.2": "<h1>Sign in to the wifi</h1>",
    "1.0.0.3": Buffer.from(GOOD).fill(0, 90_000, 90_100),
    "1.0.0.4": archive("echo 'libnss3.so: cannot open shared object file' >&2; exit 127"),
  });
  await installing();
  for (const [wanted, cause] of [
    ["1.0.0.0", /there is none/],
    ["1.0.0.1", /can't fetch Chrome 1.0.0.1/],
    ["1.0.0.2", /can't unpack/],
    ["1.0.0.3", /can't unpack/],
    ["1.0.0.4", /libnss3/],
    ["canary", /no Canary/],
    ["../x", /not a channel or a version/],
  ]) {
    assert.match((await installing(wanted)).error, cause);
  }
  assert.deepEqual(kept(), ["1.0.0.4", STABLE, "chosen", "lock"]);
  assert.match(JSON.stringify((await tabhand("doctor")).checks), new RegExp(STABLE));
});

test("a terminal is shown a progress bar", async (t) => {
  const slowly = async (response) => {
    response.writeHead(200, { "content-length": GOOD.length }).write(GOOD.subarray(0, 100_000));
    await sleep(300);
    return GOOD.subarray(100_000);
  };
  const { url, env } = await setUp(t, { [STABLE]: slowly });
  const onTerminal = ["-c", "import pty, sys; pty.spawn(sys.argv[1:])", BINARY];
  const options = { env: { ...env, TERM: "xterm" } };
  const { stdout } = await run("python3", [...onTerminal, "install", "--mirror", url], options);
  assert.match(stdout, /Chrome .*█.* KiB\/19\d.* KiB.*is installed/s);
});

test("Puppeteer's installer takes the stand-in for Google's", async (t) => {
  const { url, installing } = await setUp(t, { [STABLE]: GOOD });
  const theirs = await install({
    browser: "chrome",
    buildId: STABLE,
    baseUrl: url,
    cacheDir: scratch(),
  });
  const inside = (path) => path.split(STABLE)[1];
  assert.equal(inside((await installing()).path), inside(theirs.executablePath));
});
