// `contract generate` and `contract check` on real manifests.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { REAL, scratch } from "./clis.mjs";
import { installed, manifestOf } from "./oclif.mjs";
import { ROOT, TABHAND, tabhand } from "./tabhand.mjs";

const BROWSE = installed("browse");
const COMMITTED = join(ROOT, "contract/browse.json");

function write(name, content) {
  const path = join(scratch, name);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
  return path;
}

function output(...argv) {
  const { status, stdout, stderr } = tabhand(["contract", ...argv]);
  assert.equal(status, 0, stderr);
  return stdout;
}

function failure(...argv) {
  const { status, stdout } = tabhand(["--json", "contract", ...argv]);
  assert.equal(status, 1, stdout);
  return JSON.parse(stdout);
}

test("the committed contract is that of the installed browse", () => {
  output("check", COMMITTED, BROWSE);
  assert.equal(readFileSync(COMMITTED, "utf8"), output("generate", BROWSE));
});

test("the queries agree with browse's manifest", () => {
  const { commands } = manifestOf(BROWSE);
  const modeless = Object.keys(commands).filter((id) => !commands[id].flags.local);
  assert.equal(Object.keys(commands).length - modeless.length, 32);
  assert.deepEqual(JSON.parse(output("modeless", COMMITTED, "--json")).commands, modeless.sort());
  const accepts = (...words) => output("accepts", COMMITTED, "--", ...words).trim();
  assert.equal(accepts("tab new", "local"), "true");
  assert.equal(accepts("stop", "-s"), "true");
  assert.equal(accepts("stop", "--local"), "false");
  assert.equal(accepts("newpage", "local"), "false");
});

for (const [name, folder] of REAL) {
  test(`every saved form of ${name}'s manifest gives one contract, without prose`, () => {
    const manifest = manifestOf(folder);
    const text = JSON.stringify(manifest, null, 2);
    const reversed = (all, change) =>
      Object.fromEntries(
        Object.entries(all)
          .map(([key, one]) => [key, change(one)])
          .reverse(),
      );
    const padded = (one) => ({ future: { a: [1] }, ...one });
    const command = (one) => ({ ...padded(one), flags: reversed(one.flags, padded) });
    const expected = output("generate", join(folder, "oclif.manifest.json"));
    for (const variant of [
      `\ufeff${text}`,
      text.replaceAll("\n", "\r\n"),
      Buffer.from(`\ufeff${text}`, "utf16le"),
      JSON.stringify(padded({ ...manifest, commands: reversed(manifest.commands, command) })),
    ]) {
      assert.equal(output("generate", write("variant.json", variant)), expected);
    }
    const parts = Object.values(manifest.commands).flatMap((one) => [
      one,
      ...Object.values(one.flags),
    ]);
    const prose = parts
      .flatMap((one) => [one.description, one.summary])
      .filter((it) => it?.includes(" "));
    assert.ok(prose.length > 50 && prose.every((words) => !expected.includes(words)));
  });
}

test("a cut-off file or other JSON is invalid_input, with the place", () => {
  const text = readFileSync(join(BROWSE, "oclif.manifest.json"), "utf8");
  const cut = text.split("\n").slice(0, 100).join("\n");
  for (const [path, place] of [
    [write("cut.json", cut), /cut\.json: the JSON is cut off at line 100 column \d+/],
    [join(BROWSE, "package.json"), /browse\/package\.json: not an oclif manifest: at `commands`/],
    [COMMITTED, /it is a contract/],
  ]) {
    const { code, error } = failure("generate", path);
    assert.equal(code, "invalid_input");
    assert.match(error, place);
  }
  assert.equal(failure("generate", join(scratch, "none.json")).code, "not_found");
  assert.match(failure("generate", scratch).error, /has no oclif\.manifest\.json/);
  assert.match(
    failure("check", join(BROWSE, "oclif.manifest.json"), COMMITTED).error,
    /not a contract/,
  );
});

test("a failed generation leaves the old file as it was", () => {
  const path = write("kept.json", "old");
  failure("generate", write("empty.json", ""), "--out", path);
  assert.equal(readFileSync(path, "utf8"), "old");
});

for (const lang of ["json", "ts", "py"]) {
  test(`a removed flag fails the guard on a ${lang} contract, and its hint mends it`, () => {
    const contract = write(`it's here/browse.${lang}`, output("generate", BROWSE, "--lang", lang));
    const manifest = manifestOf(BROWSE);
    manifest.commands.open.description = "Other prose.";
    const copy = write("copy.json", JSON.stringify(manifest));
    output("check", contract, copy);

    delete manifest.commands.open.flags.timeout;
    manifest.commands["tab:pin"] = { id: "tab:pin" };
    write("copy.json", JSON.stringify(manifest));
    const { status, stderr } = tabhand(["contract", "check", contract, copy]);
    assert.equal(status, 1);
    assert.match(stderr, /Breaks callers \(1\):\n {2}removed flag `--timeout` of `open`\n/);
    assert.match(stderr, /Compatible \(1\):\n {2}added {3}command `tab pin`\n/);

    const { code, hint } = failure("check", contract, copy);
    assert.equal(code, "contract_drift");
    const env = { PATH: dirname(TABHAND) };
    execFileSync("/bin/sh", ["-c", hint.slice(hint.indexOf("tabhand contract"))], { env });
    output("check", contract, copy);
    const built = tabhand(["contract", "argv", contract], { input: '{"command": "tab:pin"}' });
    assert.equal(built.stdout, '["tab","pin"]\n');
  });
}

test("contract argv answers each line, and goes on after a bad one", () => {
  const lines = [
    '\ufeff{"command": "tab:new", "args": {"url": "u"}, "mode": "local", "session": "s"}',
    "",
    "{oops",
    '{"command": "stop", "mode": "local", "session": "s"}',
    '{"command": "doctor"}',
  ];
  const { status, stdout } = tabhand(["contract", "argv", COMMITTED], {
    input: lines.join("\r\n"),
  });
  const [tab, bad, ...rest] = stdout
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line));
  assert.deepEqual(tab, ["tab", "new", "u", "--local", "--session", "s"]);
  assert.equal(bad.code, "invalid_input");
  assert.match(bad.error, /^line 3: not JSON/);
  assert.deepEqual(rest, [
    ["stop", "--session", "s"],
    ["doctor", "--json"],
  ]);
  assert.equal(status, 1);
});
