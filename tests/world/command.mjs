// The command line, with a home and a working directory of its own.

import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { binary, sandbox } from "../mcp/fixture.mjs";

/** Gives `tabhand(...words)`, which gives all that was printed, whether or not the command failed. */
export function commandLine(t, variables = {}) {
  const place = sandbox();
  Object.assign(place.env, variables);
  const tabhand = async (...words) => {
    const { stdout, stderr } = await promisify(execFile)(binary, words, place).catch((it) => it);
    return stdout + stderr;
  };
  t.after(() => tabhand("stop"));
  return { tabhand, ...place };
}
