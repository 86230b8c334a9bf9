// `Contract` in the Node and wasm packages.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { installed, manifestOf } from "./oclif.mjs";
import { native, wasm } from "./packages.mjs";
import { ROOT } from "./tabhand.mjs";

const folder = installed("browse");
const committed = readFileSync(join(ROOT, "contract/browse.json"), "utf8");

for (const [name, { Contract }] of Object.entries({ native, wasm })) {
  test(`${name}: a manifest becomes a contract, and a call an argv`, () => {
    const call = { command: "tab:new", args: { url: "é" }, mode: "local", env: process.env };
    const manifest = manifestOf(folder);
    assert.deepEqual(Contract.fromManifest(manifest).argv(call), ["tab:new", "é", "--local"]);
    const spaced = Contract.fromManifest(JSON.stringify(manifest), { topicSeparator: " " });
    assert.deepEqual(spaced.argv(call), ["tab", "new", "é", "--local"]);
    const [bytes, packageJson] = ["oclif.manifest.json", "package.json"].map((file) =>
      readFileSync(join(folder, file)),
    );
    const whole = Contract.fromManifest(bytes, { packageJson });
    assert.equal(whole.generate(), committed);
    assert.equal(new Contract(whole.generate("py")).generate(), committed);
    assert.deepEqual(JSON.parse(JSON.stringify(whole)), JSON.parse(committed));
  });

  test(`${name}: queries, lint and drift`, () => {
    const contract = new Contract(committed);
    assert.deepEqual([contract.commands().length, contract.modelessCommands().length], [69, 37]);
    assert.deepEqual(
      [contract.acceptsFlag("key", "local"), contract.acceptsFlag("stop", "local")],
      [true, false],
    );
    const { command, args, flags } = contract.lint(["key", "a", "-sx"]);
    assert.deepEqual([command, args, flags], ["press", { key: "a" }, { session: "x" }]);
    assert.match(contract.lint(["wait", "selector", "a", "-s", "hidden"]).warnings[0], /`--state`/);
    const manifest = manifestOf(folder);
    contract.check(manifest);
    contract.check(contract);
    delete manifest.commands.stop.flags.force;
    assert.deepEqual(contract.drift(manifest), [
      { kind: "removed", command: "stop", text: "flag `--force` of `stop`", breaking: true },
    ]);
    assert.throws(() => contract.check(manifest), { code: "contract_drift", message: /--force/ });
  });

  test(`${name}: mistakes keep their codes`, () => {
    const contract = new Contract(committed);
    assert.throws(() => contract.argv({ command: "newpage" }), {
      code: "invalid_input",
      hint: /tab new/,
    });
    assert.throws(() => contract.argv("stop"), { code: "invalid_input" });
    assert.throws(() => contract.argv({ command: "open", args: [Number.NaN] }), { code: "usage" });
    assert.throws(() => contract.lint("stop"), { code: "usage" });
    assert.throws(() => Contract.fromManifest(), { code: "usage" });
    assert.throws(() => Contract.fromManifest("a.json"), { code: "invalid_input", hint: /load/ });
    assert.throws(() => Contract.fromManifest({}, { separator: " " }), { code: "usage" });
    assert.throws(() => new Contract(manifestOf(folder)), { code: "invalid_input" });
  });
}

test("only the native package reads files", () => {
  assert.equal(native.Contract.load(folder).generate(), committed);
  assert.throws(() => wasm.Contract.load(folder), { code: "unsupported" });
});
