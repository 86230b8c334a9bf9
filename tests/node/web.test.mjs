// The wasm build in a web page: each way of loading it.

import { cpSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { build, createServer } from "vite";
import { ROOT, scratch, serveFolder, startPlaywright } from "./stage.mjs";

/** A site that uses the package, imported as `from`, in its page and in a worker. */
function project(from) {
  const root = scratch();
  const filter = (path) => !/[/\\](native|bin)$/.test(path);
  for (const name of ["package.json", "bindings-node/lib"]) {
    cpSync(join(ROOT, name), join(root, "node_modules/tabhand", name), { recursive: true, filter });
  }
  const use = `import { connect } from "${from}";
    const code = connect({ send() {} }, { timeout: 10 }).catch((error) => error.code);`;
  writeFileSync(join(root, "worker.js"), `${use} code.then(postMessage);`);
  writeFileSync(
    join(root, "index.html"),
    `<body><script type="module">${use}
      const worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
      worker.onmessage = async ({ data }) => document.body.append(await code, " and ", data);
    </script>`,
  );
  return root;
}

test("it loads in a page and in a worker", async (t) => {
  const page = await (await startPlaywright(t)).newPage();
  const check = async (address) => {
    await page.goto(address);
    await page.getByText("timeout and timeout").waitFor();
  };
  const vite = { root: project("tabhand/wasm"), logLevel: "error", worker: { format: "es" } };

  await t.test("from a plain module script", async () => {
    await check(await serveFolder(project("/node_modules/tabhand/bindings-node/lib/wasm.mjs")));
  });

  await t.test("from Vite's development server", async (t) => {
    const server = await createServer({ ...vite, server: { host: "127.0.0.1", port: 0 } });
    t.after(() => server.close());
    await check((await server.listen()).resolvedUrls.local[0]);
  });

  await t.test("from a Vite build", async () => {
    await build(vite);
    await check(await serveFolder(join(vite.root, "dist")));
  });
});
