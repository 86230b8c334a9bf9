// Where this machine's addon and executable are. Nothing else in the package knows of platforms.

import { existsSync } from "node:fs";
import { dirname, join } from "node:path";

export const PLATFORM = `${process.platform}-${process.arch}`;

export const IS_WINDOWS = process.platform === "win32";

/** A package built on one machine holds its native files; a release has a package for each. */
export function nativeFolder(): string {
  const own = join(__dirname, "native", PLATFORM);
  return existsSync(own) ? own : dirname(require.resolve(`tabhand-${PLATFORM}/package.json`));
}

export function executable(): string {
  return join(nativeFolder(), IS_WINDOWS ? "tabhand.exe" : "tabhand");
}
