// Usage: node scripts/package/release.mjs native|main FOLDER
// Packs one of a release's npm packages into FOLDER: `native` is this machine's addon and
// executable, and `main` is everything else, which depends on whichever native package fits.
// With --compiled, the caller has already run cargo and wasm.sh.

import { execSync } from "node:child_process";
import {
  cpSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { bundle } from "./bundle.mjs";
import { LIB, ROOT, run, stageNative } from "./native.mjs";

const PLATFORMS = ["linux", "darwin", "win32"].flatMap((os) => [`${os}-x64`, `${os}-arm64`]);

const [kind, folder] = process.argv.slice(2);
if (!folder || (kind !== "native" && kind !== "main")) {
  throw new Error("usage: release.mjs native|main FOLDER");
}
const compile = !process.argv.includes("--compiled");
const project = JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8"));
// npm's trusted publishing refuses a package that doesn't name the repository whose workflow built it.
const { GITHUB_SERVER_URL: server, GITHUB_REPOSITORY: path } = process.env;
const repository = server && path ? { type: "git", url: `git+${server}/${path}.git` } : undefined;
const stage = mkdtempSync(join(tmpdir(), "tabhand-release-"));

function native() {
  cpSync(dirname(stageNative(compile)), stage, { recursive: true });
  const { platform, arch } = process;
  return {
    name: `tabhand-${platform}-${arch}`,
    version: project.version,
    description: `tabhand's addon and executable for ${platform} on ${arch}.`,
    license: project.license,
    os: [platform],
    cpu: [arch],
    libc: platform === "linux" ? ["glibc"] : undefined,
    preferUnplugged: true,
  };
}

function main() {
  if (compile) run("bash", ["scripts/package/wasm.sh"]);
  bundle();
  const filter = (/** @type {string} */ path) => path !== join(LIB, "native");
  cpSync(LIB, join(stage, "bindings-node", "lib"), { recursive: true, filter });
  const natives = PLATFORMS.map((platform) => [`tabhand-${platform}`, project.version]);
  return {
    ...project,
    scripts: {
      postinstall: "node -e \"require('./bindings-node/lib/command.cjs').replaceShim()\"",
    },
    optionalDependencies: Object.fromEntries(natives),
    devDependencies: undefined,
  };
}

try {
  const manifest = { ...(kind === "native" ? native() : main()), repository };
  writeFileSync(join(stage, "package.json"), `${JSON.stringify(manifest, null, 2)}\n`);
  for (const name of readdirSync(ROOT).filter((it) => /^(LICENSE|README)/.test(it))) {
    cpSync(join(ROOT, name), join(stage, name));
  }
  mkdirSync(folder, { recursive: true });
  const env = { ...process.env, npm_config_pack_destination: resolve(folder) };
  execSync("npm pack --loglevel warn", { cwd: stage, env, stdio: "inherit" });
} finally {
  rmSync(stage, { recursive: true, force: true });
}
