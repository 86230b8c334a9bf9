// The command line with a home of its own, and the runners of what `export` writes.

import { execFile } from "node:child_process";
import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { CHROME, PYTHON, ROOT, scratch } from "../node/stage.mjs";

export const DEBUG_BUILD = resolve(ROOT, process.env.CARGO_TARGET_DIR ?? "target", "debug/tabhand");
export const LOOPBACK_ONLY =
  "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1";

/** Gives the exit code, standard output, and all that was printed. */
function finish(program, args, options) {
  return new Promise((done) => {
    execFile(program, args, { maxBuffer: 1 << 28, ...options }, (error, stdout, stderr) =>
      done({ code: error ? (error.code ?? 1) : 0, stdout, text: stdout + stderr }),
    );
  });
}

export function startStage(executable = DEBUG_BUILD) {
  const cwd = scratch();
  const PATH = `${dirname(executable)}:${process.env.PATH}`;
  const env = { ...process.env, PATH, TABHAND_HOME: join(cwd, "home"), FORCE_COLOR: "0" };
  // A program that inherits this would take itself for part of the test that started it.
  delete env.NODE_TEST_CONTEXT;
  const attempt = (...words) => finish(executable, words, { cwd, env });
  async function tabhand(...words) {
    const { code, text, stdout } = await attempt(...words);
    if (code !== 0) throw new Error(`tabhand ${words.join(" ")}:\n${text}`);
    return stdout;
  }
  return {
    cwd,
    attempt,
    tabhand,
    close: () => attempt("stop"),
    /** The result, with the exit `code`. */
    async rerun(...words) {
      const { code, stdout } = await attempt("rerun", "--json", ...words);
      return { ...JSON.parse(stdout), code };
    },
    /** Exports a run, and runs that under its real runner. */
    async runExport(run, format, { flags = [], variables = () => ({}) } = {}) {
      const source = await tabhand("export", run, "--to", format, ...flags);
      const [program, ...args] = RUNNERS[format](scratch(), source);
      const all = { ...env, ...variables(source) };
      return { ...(await finish(program, args, { cwd, env: all })), source };
    },
    /** Leaves of a run what the first release would have stored. */
    asFirstReleased(run) {
      const file = join(cwd, run, "run.jsonl");
      const lines = readFileSync(file, "utf8").trim().split("\n").map(JSON.parse);
      const stripped = lines.map(
        ({ before, targets, via, tab, secrets, requests, ...kept }) => kept,
      );
      writeFileSync(file, stripped.map((line) => `${JSON.stringify(line)}\n`).join(""));
    },
  };
}

function write(folder, name, text) {
  writeFileSync(join(folder, name), text);
  return join(folder, name);
}

const LAUNCH = { executablePath: CHROME, args: [LOOPBACK_ONLY] };

const RUNNERS = {
  playwright(folder, source) {
    const modules = join(import.meta.dirname, "node_modules");
    symlinkSync(modules, join(folder, "node_modules"));
    write(folder, "run.spec.ts", source);
    const use = { launchOptions: LAUNCH, actionTimeout: 15_000 };
    const outputDir = join(folder, "results");
    const config = { use, timeout: 180_000, reporter: "line", outputDir };
    const file = write(folder, "playwright.config.mjs", `export default ${JSON.stringify(config)}`);
    return ["node", join(modules, "@playwright/test/cli.js"), "test", "--config", file];
  },
  pytest(folder, source) {
    const options = JSON.stringify({ executable_path: CHROME, args: LAUNCH.args });
    const fixture = `@pytest.fixture(scope="session")\ndef browser_type_launch_args():`;
    write(folder, "conftest.py", `import pytest\n${fixture}\n    return ${options}\n`);
    const file = write(folder, "test_run.py", source);
    return [PYTHON, "-m", "pytest", "--quiet", `--output=${join(folder, "results")}`, file];
  },
  node(folder, source) {
    mkdirSync(join(folder, "node_modules"));
    symlinkSync(ROOT, join(folder, "node_modules/tabhand"));
    return ["node", write(folder, "run.mjs", source)];
  },
  python: (folder, source) => [PYTHON, write(folder, "run.py", source)],
  sh: (folder, source) => ["sh", write(folder, "run.sh", source)],
};

export const FORMATS = Object.keys(RUNNERS);
