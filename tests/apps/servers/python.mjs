// Starts the three Python applications on loopback, each with its state in a fresh folder.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, readFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { ROOT } from "../../bench/dist/places.js";
import { command } from "../../bench/dist/surfaces/programs.js";

const PYTHON = join(ROOT, "target/apps/venv/bin/python");
const START_MS = 180_000;
const here = (path) => join(import.meta.dirname, path);

/** A question is SQL for one value. */
export async function startDjango(place, python = PYTHON) {
  const argsFor = (port) => [here("django_admin.py"), port];
  const server = await start(place, "/admin/login/", argsFor, python);
  const query =
    "import json, sqlite3, sys; " +
    "print(json.dumps(sqlite3.connect('shop.db').execute(sys.argv[1]).fetchone()[0]))";
  return {
    ...server,
    ask: async (sql) => JSON.parse(await command(python, ["-c", query, sql], place)),
  };
}

/** A question is `{ file, holds }`: whether that file is there, and has that text if one is given. */
export async function startJupyter(place) {
  cpSync(here("jupyter"), place.cwd, { recursive: true });
  const env = { ...place.env, JUPYTERLAB_SETTINGS_DIR: join(place.cwd, "settings") };
  const server = await start({ ...place, env }, "/api", (port) => [
    ...["-m", "jupyterlab", "--no-browser", "--allow-root", "--ip=127.0.0.1", `--port=${port}`],
    "--ServerApp.port_retries=0",
    "--ServerApp.root_dir=files",
    "--IdentityProvider.token=open-sesame",
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    "--LabApp.news_url=",
    "--LabApp.extension_manager=readonly",
  ]);
  const ask = ({ file, holds = "" }) => {
    const path = join(place.cwd, "files", file);
    return existsSync(path) && (!holds || readFileSync(path, "utf8").includes(holds));
  };
  return { ...server, ask };
}

/** A question is a key of the file in which the script keeps what it last worked with. */
export async function startStreamlit(place) {
  const server = await start(place, "/_stcore/health", (port) => [
    ...["-m", "streamlit", "run", here("streamlit_app.py"), `--server.port=${port}`],
    "--server.address=127.0.0.1",
    "--server.headless=true",
    "--server.fileWatcherType=none",
    "--browser.gatherUsageStats=false",
  ]);
  const ask = (key) => JSON.parse(readFileSync(join(place.cwd, "state.json"), "utf8"))[key];
  return { ...server, ask };
}

async function start(place, readyPath, argsFor, python = PYTHON) {
  const port = await freePort();
  const url = `http://127.0.0.1:${port}`;
  const child = spawn(python, argsFor(port), { ...place, stdio: ["ignore", "ignore", "pipe"] });
  let log = "";
  child.stderr.on("data", (data) => {
    log = (log + data).slice(-2000);
  });
  let running = true;
  const ended = once(child, "exit")
    .catch((error) => {
      log = error.message;
    })
    .finally(() => {
      running = false;
    });
  async function close() {
    child.kill();
    const force = setTimeout(() => child.kill("SIGKILL"), 10_000);
    await ended;
    clearTimeout(force);
  }
  for (const end = Date.now() + START_MS; running && Date.now() < end; await sleep(200)) {
    const response = await fetch(url + readyPath).catch(() => undefined);
    if (response?.ok) return { url, close };
  }
  await close();
  throw new Error(`the application did not start:\n${log}`);
}

async function freePort() {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address();
  await once(probe.close(), "close");
  return String(port);
}
