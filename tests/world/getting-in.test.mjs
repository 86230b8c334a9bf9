// Certificates, proxies and `--cdp-header`, through the command line.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { createServer, request } from "node:http";
import { createServer as createSecureServer } from "node:https";
import { connect } from "node:net";
import { join } from "node:path";
import { test } from "node:test";
import { commandLine } from "./command.mjs";

async function listen(t, server) {
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => server.close().closeAllConnections());
  return server.address().port;
}

test("a bad certificate names the option that lets it pass", async (t) => {
  const { tabhand } = commandLine(t);
  const making = "req -x509 -newkey rsa:2048 -nodes -keyout - -subj /CN=a -days 1".split(" ");
  const pem = execFileSync("openssl", making, { stdio: "pipe" });
  const server = createSecureServer({ key: pem, cert: pem }, (_, answer) => answer.end("Inside"));
  const url = `https://127.0.0.1:${await listen(t, server)}/`;
  assert.match(await tabhand("open", url), /ERR_CERT_.*--ignore-cert-errors/s);
  await tabhand("stop");
  assert.match(await tabhand("open", url, "--ignore-cert-errors"), /Inside/);
});

/** A proxy that asks for a password, answers for every host itself, and notes what it was asked. */
async function startProxy(t, login) {
  const heard = [];
  const admits = ({ headers }) =>
    !login || headers["proxy-authorization"] === `Basic ${btoa(login)}`;
  const proxy = createServer((asked, answer) => {
    if (!admits(asked)) return answer.writeHead(407, { "proxy-authenticate": "Basic" }).end("who?");
    heard.push(asked.url);
    answer.writeHead(200, { "content-type": "text/html" }).end("<p>Proxied");
  });
  proxy.on("connect", (asked, socket) => {
    heard.push(asked.url);
    socket.destroy();
  });
  return { heard, address: `127.0.0.1:${await listen(t, proxy)}` };
}

test("a proxy gets its password, which no file of the session holds", async (t) => {
  const { tabhand, env } = commandLine(t);
  const { address } = await startProxy(t, "ada:p@ssw0rd");
  assert.match(
    await tabhand("open", "http://shop.test/", "--proxy", address),
    /407.*--proxy USER/s,
  );
  await tabhand("stop");
  const flags = [`--proxy=ada:p%40ssw0rd@${address}`, "--header=http://shop.test=X-Key:ssw0rd"];
  flags.push("--http-auth=http://shop.test=ada:ssw0rd");
  assert.match(await tabhand("open", "http://shop.test/", ...flags), /Proxied/);
  assert.match(await tabhand("session", "list"), /^default: running .* http:\/\/shop.test\/$/m);
  const folder = join(env.TABHAND_HOME, "sessions");
  const files = readdirSync(folder, { withFileTypes: true }).filter((it) => it.isFile());
  assert.ok(files.some((it) => it.name.endsWith(".last")));
  for (const { name } of files)
    assert.doesNotMatch(readFileSync(join(folder, name), "utf8"), /ssw0rd/);
});

for (const way of ["--proxy", "--chrome-arg", "http_proxy"]) {
  test(`a WebSocket reaches only an allowed host behind a proxy from ${way}`, async (t) => {
    const { heard, address } = await startProxy(t);
    const variables = { all_proxy: address, http_proxy: address, no_proxy: "localhost" };
    const { tabhand } = commandLine(t, way === "http_proxy" ? variables : {});
    const flags = { "--proxy": [way, address], "--chrome-arg": [way, `--proxy-server=${address}`] };
    const opening = [
      "open",
      "http://shop.test/",
      "--allow-host",
      "shop.test",
      ...(flags[way] ?? []),
    ];
    assert.match(await tabhand(...opening), /Proxied/);
    const tried = "(host) => new Promise((end) => { new WebSocket('ws://' + host).onclose = end })";
    await tabhand("eval", `Promise.all(['shop.test', 'other.test'].map(${tried})).then(() => 0)`);
    assert.deepEqual(
      heard.filter((it) => it.endsWith(":80")),
      ["shop.test:80"],
    );
  });
}

test("--cdp-header opens a browser that asks for a key", async (t) => {
  const owner = commandLine(t);
  const profile = join(owner.cwd, "profile");
  await owner.tabhand(
    "open",
    "data:text/html,Behind",
    `--profile=${profile}`,
    "--chrome-arg=--remote-debugging-port=0",
  );
  const port = readFileSync(join(profile, "DevToolsActivePort"), "utf8").split("\n")[0];
  const hasKey = ({ headers }) => headers["x-key"] === "k1";
  const door = createServer((asked, answer) => {
    if (!hasKey(asked)) return answer.writeHead(403).end();
    const options = { host: "127.0.0.1", port, path: asked.url, headers: asked.headers };
    request(options, (inner) => inner.pipe(answer)).end();
  });
  door.on("upgrade", (asked, socket) => {
    if (!hasKey(asked)) return socket.destroy();
    const inner = connect(port, "127.0.0.1");
    const headers = Object.entries(asked.headers).map((it) => `${it.join(": ")}\r\n`);
    inner.write(`GET ${asked.url} HTTP/1.1\r\n${headers.join("")}\r\n`);
    for (const end of [socket, inner]) end.on("error", () => {});
    socket.pipe(inner).pipe(socket);
  });
  const cdp = String(await listen(t, door));
  const { tabhand } = commandLine(t);
  assert.match(await tabhand("snapshot", "--cdp", cdp), /HTTP 403/);
  await tabhand("stop");
  assert.match(await tabhand("snapshot", "--cdp", cdp, "--cdp-header", "X-Key: k1"), /Behind/);
  await tabhand("stop");
});
