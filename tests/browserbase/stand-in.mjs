// A loopback stand-in for Browserbase's sessions API. Each session is a real Chromium.

import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { WebSocketServer } from "ws";
import { startMachine } from "./machine.mjs";

export const KEY = "bb_live_SECRET-key";
export const CONTEXT = "a-context";
const REGIONS = ["us-west-2", "us-east-1", "eu-central-1", "ap-southeast-1"];

/** Each route's path, and its steps for a GET and a POST. */
const ROUTES = [
  [/^\/v1\/sessions$/, "list", "create"],
  [/^\/v1\/sessions\/([^/]+)$/, "retrieve", "release"],
  [/^\/v1\/sessions\/([^/]+)\/downloads$/, "archive"],
  [/^\/v1\/downloads$/, "downloads"],
  [/^\/v1\/downloads\/([^/]+)$/, "download"],
];

/**
 * Starts the service. `fail(step, fault, times)` spoils the next requests of one step of
 * `ROUTES`, or of `connect`. A fault is `{status, headers}`, `"lose"` (act, then drop the
 * connection), `"hang"`, or `"ignore"` (accept a release and do nothing, or list no download yet).
 * Its browsers can't see what is in `hiddenFolder`.
 */
export async function startStandIn({ plan = "paid", hiddenFolder } = {}) {
  const [sessions, faults, requests, endings] = [new Map(), [], [], []];

  const takeFault = (step) => {
    const index = faults.findIndex((it) => it.step === step);
    return index < 0 ? undefined : faults.splice(index, 1)[0].fault;
  };

  const end = (session, status) => {
    if (session.shown.status !== "RUNNING") return;
    const now = new Date().toISOString();
    Object.assign(session.shown, { status, endedAt: now, updatedAt: now });
    for (const link of session.links) link.terminate();
    endings.push(session.machine.end());
  };

  const create = async ({ keepAlive = false, region = "us-west-2", timeout = 300, ...body }) => {
    if (!(timeout >= 60 && timeout <= 21600)) return [400, { message: "timeout is out of range" }];
    if (!REGIONS.includes(region)) return [400, { message: "region is not allowed" }];
    if (keepAlive && plan === "free") {
      return [403, { message: "Keep alive sessions are not supported on the FREE plan" }];
    }
    const { context } = body.browserSettings ?? {};
    if (context && context.id !== CONTEXT) return [400, { message: "context is unknown" }];
    const [id, now] = [randomUUID(), new Date().toISOString()];
    const machine = await startMachine(hiddenFolder);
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
    sessions.set(id, { shown, secrets, machine, links: new Set() });
    return [201, { ...shown, ...secrets }];
  };

  const list = (query) => {
    const [, key, value] = /^user_metadata\['(.+)'\]:'(.*)'$/.exec(query.get("q") ?? "") ?? [];
    if (query.has("q") && !key) return [400, { message: "q is malformed" }];
    const matches = ({ status, userMetadata }) =>
      status === (query.get("status") ?? status) && (!key || userMetadata?.[key] === value);
    return [200, [...sessions.values()].map((it) => it.shown).filter(matches)];
  };

  const stored = ({ step, id, query, accept }, fault) => {
    const [owner, name] = (id ?? query.get("sessionId") ?? "").split("_");
    const machine = sessions.get(owner)?.machine;
    if (!machine) return [404, { message: "Not found" }];
    const names = fault === "ignore" ? [] : machine.finished();
    if (step === "archive") return [200, machine.archive(names)];
    const shown = (filename) => ({ id: `${owner}_${filename}`, sessionId: owner, filename });
    if (step === "download") {
      return [200, accept === "application/octet-stream" ? machine.read(name) : shown(name)];
    }
    const [limit, offset] = [Number(query.get("limit") ?? 20), Number(query.get("offset"))];
    if (limit > 100) return [400, { message: "limit is out of range" }];
    const downloads = names.slice(offset, offset + limit).map(shown);
    return [200, { downloads, total: names.length, limit, offset }];
  };

  const act = async (asked, fault) => {
    const { step, id, query, body } = asked;
    if (["archive", "downloads", "download"].includes(step)) return stored(asked, fault);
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
      const type = Buffer.isBuffer(body) ? request.headers.accept : "application/json";
      response.writeHead(status, { "content-type": type, ...headers });
      response.end(Buffer.isBuffer(body) ? body : JSON.stringify(body));
    };
    const { pathname, searchParams: query } = new URL(request.url, url);
    const [key, posted] = [request.headers["x-bb-api-key"], request.method === "POST"];
    const route = ROUTES.find(([path]) => path.test(pathname));
    const [step, id] = [route?.[posted ? 2 : 1], route?.[0].exec(pathname)[1]];
    if (!step) return reply(404, { message: "Not Found" });
    if (key !== KEY) return reply(401, { message: `Unauthorized: ${key}` });
    if (posted && request.headers["content-type"] !== "application/json") {
      return reply(415, { message: "Unsupported Media Type" });
    }
    const sent = posted ? JSON.parse(await text(request)) : undefined;
    const asked = { step, id, query, body: sent, accept: request.headers.accept };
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

  const sockets = new WebSocketServer({ noServer: true });
  server.on("upgrade", (request, link, head) => {
    link.on("error", () => link.destroy());
    const key = new URL(request.url, url).searchParams.get("signingKey");
    const session = [...sessions.values()].find((it) => it.secrets.signingKey === key);
    if (takeFault("connect") || session?.shown.status !== "RUNNING") {
      return link.end("HTTP/1.1 410 Gone\r\ncontent-length: 0\r\n\r\n");
    }
    sockets.handleUpgrade(request, link, head, (client) => {
      session.machine.join(client);
      session.links.add(client);
      client.on("close", () => session.shown.keepAlive || end(session, "COMPLETED"));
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
