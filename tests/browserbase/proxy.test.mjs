// The link to a browser goes through the environment's proxy. Only that knows where `cloud.test` is.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { createServer as httpServer } from "node:http";
import { connect, createServer as tcpServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { createServer as tlsServer } from "node:tls";
import Browserbase from "@browserbasehq/sdk";
import { KEY } from "./stand-in.mjs";
import { setUp } from "./user.mjs";

function relay(client, port) {
  const server = connect(port, "127.0.0.1");
  for (const [one, other] of [
    [client, server],
    [server, client],
  ]) {
    one.on("error", () => other.destroy()).pipe(other);
  }
}

function certificate(t) {
  const cwd = mkdtempSync(join(tmpdir(), "tls-"));
  t.after(() => rmSync(cwd, { recursive: true }));
  const args = `req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout key -out cert
    -subj /CN=cloud.test -addext subjectAltName=DNS:cloud.test -addext basicConstraints=CA:FALSE`;
  execFileSync("openssl", args.split(/\s+/), { cwd, stdio: "ignore" });
  const [key, cert] = ["key", "cert"].map((name) => readFileSync(join(cwd, name)));
  return { key, cert, file: join(cwd, "cert") };
}

test("ws and wss go through HTTP and SOCKS proxies", async (t) => {
  const { service, tabhand, env } = await setUp(t);
  const { sessions } = new Browserbase({ apiKey: KEY, baseURL: service.url });
  const plain = new URL((await sessions.create({ keepAlive: true })).connectUrl);
  const listen = async (server) => {
    await once(server.listen(0, "127.0.0.1").unref(), "listening");
    return server.address().port;
  };
  const identity = certificate(t);
  const secure = await listen(tlsServer(identity, (client) => relay(client, plain.port)));

  const asked = [];
  const http = await listen(
    httpServer().on("connect", ({ url, headers }, client) => {
      if (headers["proxy-authorization"] !== `Basic ${btoa("ada:SECRET")}`) {
        return client.end("HTTP/1.1 407 Proxy Authentication Required\r\n\r\n");
      }
      asked.push(`http ${url}`);
      client.write("HTTP/1.1 200 OK\r\n\r\n");
      relay(client, url.endsWith(":443") ? secure : plain.port);
    }),
  );
  const socks = await listen(
    tcpServer(async (client) => {
      await once(client, "data");
      client.write(Buffer.from([5, 0]));
      const [request] = await once(client, "data");
      asked.push(`socks ${request.subarray(5, -2)}:${request.readUInt16BE(request.length - 2)}`);
      client.write(Buffer.from([5, 0, 0, 1, 0, 0, 0, 0, 0, 0]));
      relay(client, secure);
    }),
  );

  env.SSL_CERT_FILE = identity.file;
  const through = async (variable, proxy, scheme) => {
    for (const name of Object.keys(env).filter((it) => /_proxy$/i.test(it))) delete env[name];
    env[variable] = proxy;
    const outcome = await tabhand(
      "--cdp",
      `${scheme}://cloud.test/${plain.search}`,
      "eval",
      "6 * 7",
    );
    await tabhand("stop");
    return outcome.result ?? outcome.error;
  };
  assert.equal(await through("HTTPS_PROXY", `http://ada:SECRET@127.0.0.1:${http}`, "wss"), 42);
  assert.equal(await through("http_proxy", `ada:SECRET@127.0.0.1:${http}`, "ws"), 42);
  assert.equal(await through("ALL_PROXY", `socks5h://127.0.0.1:${socks}`, "wss"), 42);
  assert.deepEqual(asked, ["http cloud.test:443", "http cloud.test:80", "socks cloud.test:443"]);
  const refused = await through("HTTPS_PROXY", `http://bob:SECRET@127.0.0.1:${http}`, "wss");
  assert.match(refused, /the proxy 127.0.0.1 failed: .*authoriz/);
});
