// The machine that one session of the stand-in runs on: a real Chromium, and its downloads.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdirSync, mkdtempSync, readdirSync, readFileSync } from "node:fs";
import { rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { WebSocket } from "ws";

const CHROME_ARGS = [
  "--headless",
  "--no-sandbox",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1",
  "--remote-debugging-port=0",
];

/** In a mount namespace, `folder` is empty but for a `report.txt` that is not the caller's. */
function hiding(folder) {
  const script = 'mount -t tmpfs none "$0" && echo another > "$0/report.txt" && exec "$@"';
  return folder ? ["unshare", "-Urm", "sh", "-c", script, folder] : [];
}

export async function startMachine(hiddenFolder) {
  const disk = mkdtempSync(join(tmpdir(), "stand-in-"));
  const downloads = join(disk, "downloads");
  mkdirSync(downloads);
  const chrome = [process.env.TABHAND_CHROME || "chromium", ...CHROME_ARGS];
  const [program, ...args] = [...hiding(hiddenFolder), ...chrome];
  const stdio = ["ignore", "ignore", "pipe"];
  const child = spawn(program, [...args, `--user-data-dir=${disk}`, "about:blank"], { stdio });
  const closed = once(child, "close");
  const socket = await new Promise((resolve, reject) => {
    let said = "";
    child.stderr.on("data", (chunk) => {
      said += chunk;
      const found = /listening on (\S+)\n/.exec(said);
      if (found) resolve(found[1]);
    });
    closed.then(() => reject(new Error(`Chromium exited: ${said}`)), reject);
  });

  const finished = () => readdirSync(downloads).filter((name) => !name.endsWith(".crdownload"));
  return {
    finished,
    read: (name) => readFileSync(join(downloads, name)),

    /** In the service's archive, each name has a time added. */
    archive(names) {
      const folder = mkdtempSync(join(disk, "archive-"));
      for (const name of names)
        cpSync(join(downloads, name), join(folder, `${name}-${Date.now()}`));
      const args = ["-m", "zipfile", "-c", "all.zip", ...readdirSync(folder)];
      execFileSync("python3", args, { cwd: folder });
      return readFileSync(join(folder, "all.zip"));
    },

    /** Joins a client to the browser. As at the service, downloads can go only to "downloads". */
    join(client) {
      const browser = new WebSocket(socket, { perMessageDeflate: false, maxPayload: 0 });
      const opened = new Promise((resolve) => browser.once("open", resolve));
      client.on("message", async (frame) => {
        await opened;
        const call = JSON.parse(frame);
        if (call.params?.downloadPath === "downloads") {
          call.params.downloadPath = downloads;
        } else if (call.params?.downloadPath) {
          const error = { code: -32000, message: "That directory is restricted" };
          return client.send(JSON.stringify({ id: call.id, sessionId: call.sessionId, error }));
        }
        browser.send(JSON.stringify(call));
      });
      browser.on("message", (frame) => client.send(frame, { binary: false }));
      for (const [one, other] of [
        [browser, client],
        [client, browser],
      ]) {
        for (const event of ["error", "close"]) one.on(event, () => other.terminate());
      }
    },

    async end() {
      child.kill();
      await closed;
      await rm(disk, { recursive: true, force: true, maxRetries: 5 });
    },
  };
}
