// Random argvs get the same answer from `lint` as from oclif's own router and parser.

import assert from "node:assert/strict";
import { test } from "node:test";
import { MADE_UP, REAL, SEED } from "./clis.mjs";
import { judge, manifestOf, ROOT_ID } from "./oclif.mjs";
import { native } from "./packages.mjs";
import { Random, randomArgv } from "./random.mjs";

const ARGVS = 300;

function lint(contract, argv) {
  try {
    return contract.lint(argv);
  } catch (error) {
    assert.equal(error.code, "invalid_input");
  }
}

for (const [name, folder] of [...REAL, ...MADE_UP]) {
  test(`lint agrees with oclif on ${name}`, async (t) => {
    const random = new Random(SEED);
    const manifest = manifestOf(folder);
    const [contract, oclif] = [native.Contract.load(folder), await judge(folder)];
    const verdicts = { accepted: 0, refused: 0 };
    for (let count = 0; count < ARGVS; count++) {
      const id = random.pick(Object.keys(manifest.commands));
      const argv = randomArgv(random, manifest, id);
      const [ours, real] = [lint(contract, argv), await oclif(argv).catch(() => undefined)];
      // Whether help is found is up to the CLI's help class.
      if (real?.help) continue;
      const context = JSON.stringify({ argv, ours, real, command: manifest.commands[id] });
      assert.equal(Boolean(ours), Boolean(real), context);
      verdicts[real ? "accepted" : "refused"]++;
      if (!real) continue;
      const passesDashes = manifest.commands[real.id]["--"] === false;
      const rest = ours.rest.filter((word) => word !== "--" || !passesDashes);
      const positionals = [...Object.values(ours.args).flat(), ...rest];
      assert.deepEqual(
        [ours.command === "." ? ROOT_ID : ours.command, ours.flags, positionals],
        [real.id, real.flags, real.positionals],
        context,
      );
    }
    assert.ok(verdicts.refused > 0 && (verdicts.accepted > 0 || contract.commands().length === 1));
    t.diagnostic(JSON.stringify(verdicts));
  });
}
