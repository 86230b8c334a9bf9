// Bundles the pages and serves them on loopback.

import { basename, join } from "node:path";
import { build } from "esbuild";
import { serve } from "../support/site.mjs";

export async function serveWidgets() {
  const { outputFiles } = await build({
    entryPoints: [join(import.meta.dirname, "pages", "*")],
    bundle: true,
    jsx: "automatic",
    // The fake timers ask for it only under Node.
    external: ["util"],
    define: { "process.env.NODE_ENV": '"production"' },
    outdir: "unwritten",
    write: false,
  });
  const files = new Map(outputFiles.map(({ path, text }) => [`/${basename(path)}`, text]));

  return serve((path) =>
    path.includes(".")
      ? (files.get(path) ?? "")
      : `<!doctype html><link rel=stylesheet href=${path}.css><main></main><script src=${path}.js></script>`,
  );
}
