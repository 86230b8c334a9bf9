// A browser behind Browserbase's `browse` CLI.

import { Browser } from "./browser.js";
import * as internal from "./generated/internal.js";
import type { FinishedProcess, LaunchBrowseOptions } from "./generated/types.js";
import { type CallOptions, named } from "./params.js";

/** For a host that runs the CLI itself. */
export interface BrowseRunner {
  /** Runs `browse` with these arguments and no shell. It stands in for `program` and `env`. */
  run?: (argv: string[]) => FinishedProcess | Promise<FinishedProcess>;
}

/**
 * Starts a browser through the `browse` CLI. What `browse` lacks fails with `unsupported`, and
 * closing runs `browse stop --force`. The wasm build needs `run`.
 */
export async function launchBrowse(
  options?: LaunchBrowseOptions & BrowseRunner & CallOptions,
): Promise<Browser> {
  const given = named("launchBrowse", [], 0, [options]) as NonNullable<typeof options>;
  const { run, signal, ...rest } = given;
  const opening = run
    ? internal.browseWith(run, rest, { signal })
    : internal.launchBrowse(rest, { signal });
  return new Browser(await opening);
}
