// A loopback page for the real `browse`, and the settings that keep it on this machine.

import { readFileSync } from "node:fs";
import { serve } from "../support/site.mjs";

export const FLAGS = {
  "chrome-arg": ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1"],
};

/** With a model's key, a failed click would call that model. */
export function browseEnv(daemonFolder) {
  const keys = Object.keys(process.env).filter((name) => name.endsWith("_API_KEY"));
  return {
    ...Object.fromEntries(keys.map((name) => [name, ""])),
    BROWSE_DAEMON_DIR: daemonFolder,
    BROWSE_DISABLE_UPDATE_CHECK: "1",
    DO_NOT_TRACK: "1",
    XDG_CACHE_HOME: daemonFolder,
    XDG_CONFIG_HOME: daemonFolder,
  };
}

/** Serves `page.html` until the test ends, and gives its address. `/missing` is an empty 404. */
export async function servePage(t) {
  const page = readFileSync(new URL("page.html", import.meta.url));
  const site = await serve((path) => (path === "/missing" ? undefined : page));
  t.after(site.close);
  return `${site.url}/`;
}
