// A loopback page for the real `browse`, and the settings that keep it on this machine.

import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";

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
export async function serve(t) {
  const page = readFileSync(new URL("page.html", import.meta.url));
  const server = createServer((request, response) => {
    if (request.url === "/missing") response.writeHead(404).end();
    else response.writeHead(200, { "content-type": "text/html; charset=utf-8" }).end(page);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}/`;
}
