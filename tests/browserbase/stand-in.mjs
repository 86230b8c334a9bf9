// A loopback stand-in for Browserbase's sessions API. Each session is a real Chromium.

import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { createServer } from "node:http";
import { connect } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";

export const KEY = "bb_live_SECRET-key";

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

async function startChrome() {
  const profile = await mkdtemp(join(tmpdir(), "stand-in-"));
  const args = [...CHROME_ARGS, `--user-data-dir=${profile}`, "about:blank"];
  const stdio = ["ignore", "ignore", "pipe"];
  const child = spawn(process.env.TABHAND_CHROME || "chromium", args, { stdio });
  const closed = once(child, "close");
  const socket = await new Promise((resolve, reject) => {
    let said = "";
    child.stderr.on("data", (chunk) => {
      said += chunk;
      const found = /listening on (\S+)\n/.exec(said);
      if (found) resolve(new URL(found[1]));
    });
    closed.then(() => reject(new Error(`Chromium exited: ${said}`)), reject);
  });
  const end = async () => {
    child.kill();
    await closed;
    await rm(profile, { recursive: true, force: true, maxRetries: 5 });
  };
  return { socket, end };
}

/**
 * Starts the service. `fail(step, fault, times)` spoils the next requests of one step (`create`,
 * `retrieve`, `release`, `list` or `connect`). A fault is `{status, headers}`, `"lose"` (act, then
 * drop the connection), `"hang"`, or `"ignore"` (accept a release and do nothing).
 */
export async function startStandIn() {
  const [sessions, faults, requests, endings] = [new Map(), [], [], []];

  const takeFault = (step) => {
    const index = faults.findIndex((it) => it.step === step);
    return index < 0 ? undefined : faults.splice(index, 1)[0].fault;
  };

  const end = (session, status) => {
    if (session.shown.status !== "RUNNING") return;
    const now = new Date().toISOString();
    Object.assign(session.shown, { status, endedAt: now, updatedAt: now });
    for (const link of session.links) link.destroy();
    endings.push(session.chrome.end());
  };

  const create = async ({ keepAlive = false, region = "us-west-2", timeout = 300, ...body }) => {
    if (!(timeout >= 60 && timeout <= 21600)) return [400, { message: "timeout is out of range" }];
    const [id, now, chrome] = [randomUUID(), new Date().toISOString(), await startChrome()];
    const shown = {
      id,
      status: "RUNNING",
      projectId: body.projectId ?? "project",
      region,
      keepAlive,
      proxyBytes: 0,
      createdAt: now,
      updatedAt: now,
      startedAt: now,
      expiresAt: new Date(Date.now() + timeout * 1000).toISOString(),
      userMetadata: body.userMetadata,
    };
    const signingKey = `SECRET-${randomUUID()}`;
    const secrets = {
      connectUrl: `${url.replace("http", "ws")}/?signingKey=${signingKey}`,
      seleniumRemoteUrl: `${url}/webdriver`,
      signingKey,
    };
    sessions.set(id, { shown, secrets, chrome, links: new Set() });
    return [201, { ...shown, ...secrets }];
  };

  const list = (query) => {
    const [, key, value] = /^user_metadata\['(.+)'\]:'(.*)'$/.exec(query.get("q") ?? "") ?? [];
    if (query.has("q") && !key) return [400, { message: "q is malformed" }];
    const matches = ({ status, userMetadata }) =>
      status === (query.get("status") ?? status) && (!key || userMetadata?.[key] === value);
    return [200, [...sessions.values()].map((it) => it.shown).filter(matches)];
  };

  const act = async ({ step, id, query, body }, fault) => {
    if (step === "create") return create(body);
    if (step === "list") return list(query);
    const session = sessions.get(id);
    if (!session) return [404, { message: "Session not found" }];
    const shown = { ...session.shown };
    if (step === "retrieve") return [200, { ...shown, ...(shown.endedAt ? {} : session.secrets) }];
    if (body.status !== "REQUEST_RELEASE") return [400, { message: "status is not allowed" }];
    // As at the real service, the reply comes before the session has ended.
    if (fault !== "ignore") setImmediate(end, session, "COMPLETED");
    return [200, shown];
  };

  const server = createServer(async (request, response) => {
    const reply = (status, body, headers) => {
      response.writeHead(status, { "content-type": "application/json", ...headers });
      response.end(JSON.stringify(body));
    };
    const { pathname, searchParams: query } = new URL(request.url, url);
    const [route, id] = /^\/v1\/sessions(?:\/([^/]+))?$/.exec(pathname) ?? [];
    const [key, posted] = [request.headers["x-bb-api-key"], request.method === "POST"];
    if (!route) return reply(404, { message: "Not Found" });
    if (key !== KEY) return reply(401, { message: `Unauthorized: ${key}` });
    if (posted && request.headers["content-type"] !== "application/json") {
      return reply(415, { message: "Unsupported Media Type" });
    }
    const step = posted ? (id ? "release" : "create") : id ? "retrieve" : "list";
    const asked = { step, id, query, body: posted ? JSON.parse(await text(request)) : undefined };
    requests.push({ ...asked, method: request.method, at: performance.now() });

    const fault = takeFault(step);
    if (fault === "hang") return;
    if (fault?.status) {
      // A careless service, which repeats what it knows.
      const message = `failed for ${key} at ${sessions.get(id)?.secrets.connectUrl}`;
      return reply(fault.status, { message }, fault.headers);
    }
    const [status, body] = await act(asked, fault);
    return fault === "lose" ? request.socket.destroy() : reply(status, body);
  });

  server.on("upgrade", (request, link) => {
    link.on("error", () => link.destroy());
    const key = new URL(request.url, url).searchParams.get("signingKey");
    const session = [...sessions.values()].find((it) => it.secrets.signingKey === key);
    if (takeFault("connect") || session?.shown.status !== "RUNNING") {
      return link.end("HTTP/1.1 410 Gone\r\ncontent-length: 0\r\n\r\n");
    }
    const { socket } = session.chrome;
    const browser = connect({ port: socket.port, host: socket.hostname, noDelay: true });
    const headers = Object.entries({ ...request.headers, host: socket.host });
    const lines = headers.map(([name, value]) => `${name}: ${value}\r\n`).join("");
    browser.write(`GET ${socket.pathname} HTTP/1.1\r\n${lines}\r\n`);
    browser.on("error", () => link.destroy());
    link.pipe(browser).pipe(link);
    session.links.add(link);
    link.on("close", () => {
      browser.destroy();
      if (!session.shown.keepAlive) end(session, "COMPLETED");
    });
  });

  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${server.address().port}`;
  return {
    url,
    requests,
    fail: (step, fault, times = 1) => faults.push(...Array(times).fill({ step, fault })),
    mend: () => faults.splice(0),
    statuses: () => [...sessions.values()].map((it) => it.shown.status),
    expire: (id) => end(sessions.get(id), "TIMED_OUT"),
    async close() {
      for (const session of sessions.values()) end(session, "COMPLETED");
      server.closeAllConnections();
      server.close();
      await Promise.all(endings);
    },
  };
}
