// Contracts of oclif command lines.

import { engine } from "./engine.js";
import * as internal from "./generated/internal.js";
import type { ContractDifference, Linted } from "./generated/types.js";
import { named } from "./params.js";

/** A JSON file, as its text, its bytes or its parsed value. */
export type JsonSource = string | Uint8Array | object;

type Word = string | number;

type Environment = Readonly<Record<string, string | undefined>>;

/** One use of a command. `contract generate --lang ts` writes a stricter type for one CLI. */
export interface ContractCall {
  /** The command's id or alias, its words separated by colons or spaces. */
  command: string;
  /** Its arguments, by name or in order. */
  args?: Readonly<Record<string, Word | readonly Word[] | null | undefined>> | readonly Word[];
  /** Its flags by name, without dashes. */
  flags?: Readonly<Record<string, boolean | Word | readonly Word[] | null | undefined>>;
  /** Positionals after the declared ones, for a command that isn't strict. */
  rest?: readonly Word[];
  /** Becomes `--local` or `--remote`, if the command declares that as a boolean. */
  mode?: "local" | "remote" | undefined;
  /** Becomes `--session`, if the command declares that as an option. */
  session?: string | undefined;
  /** The environment that the CLI will run in, whose variables may set flags (default: none). */
  env?: Environment;
}

/** What a manifest doesn't say. */
export interface ManifestOptions {
  /** The CLI's `package.json`, which gives its topic separator and its help flags. */
  packageJson?: JsonSource;
  /** What separates the words of a command. If that is unknown, an argv starts with the id. */
  topicSeparator?: ":" | " ";
}

function plain(source: unknown): unknown {
  return source instanceof Uint8Array ? new TextDecoder().decode(source) : source;
}

/** The commands, arguments and flags of one oclif CLI. */
export class Contract<Call = ContractCall> {
  readonly #json: string;

  /** Takes what `generate`, `toJSON` or `tabhand contract generate` gave. */
  constructor(contract: JsonSource) {
    this.#json = internal.contractGenerate(plain(contract));
  }

  /** The contract of an `oclif.manifest.json`. */
  static fromManifest<Call = ContractCall>(
    manifest: JsonSource,
    options?: ManifestOptions,
  ): Contract<Call> {
    const name = "contract from manifest";
    const { packageJson, ...rest } = named(name, [], 0, [options]);
    const params = { ...rest, manifest: plain(manifest), packageJson: plain(packageJson) };
    return new Contract(engine().call<string>(name, params));
  }

  /** Reads a contract file, a manifest file or an installed package's folder. Not in wasm. */
  static load<Call = ContractCall>(path: string): Contract<Call> {
    return new Contract(internal.contractLoad(path));
  }

  /** The arguments, without a program name, that oclif reads back as exactly `call`. */
  argv(call: Call): string[] {
    return internal.contractArgv(this.#json, call);
  }

  /** What the CLI reads in `argv`, which has no program name. Throws if the CLI would refuse it. */
  lint(argv: readonly string[], options?: { env?: Environment }): Linted {
    const name = "contract lint";
    return engine().call(name, { ...named(name, [], 0, [options]), contract: this.#json, argv });
  }

  /** How `current`, a manifest or a newer contract, differs. What breaks callers comes first. */
  drift(current: JsonSource): ContractDifference[] {
    return internal.contractDrift(this.#json, plain(current));
  }

  /** Throws `contract_drift`, listing every difference, unless `current` has none. */
  check(current: JsonSource): void {
    internal.contractCheck(this.#json, plain(current));
  }

  /** Whether `command` exists and takes `flag`, given as `name`, `--name` or `-n`. */
  acceptsFlag(command: string, flag: string): boolean {
    return internal.contractAccepts(this.#json, command, flag);
  }

  /** Every command's id, sorted. */
  commands(): string[] {
    return internal.contractCommands(this.#json, false);
  }

  /** The commands that declare neither `--local` nor `--remote` as a boolean. */
  modelessCommands(): string[] {
    return internal.contractCommands(this.#json, true);
  }

  /** The contract as a file: JSON, or a typed TypeScript or Python module. */
  generate(lang: "json" | "ts" | "py" = "json"): string {
    return internal.contractGenerate(this.#json, lang);
  }

  /** The contract as data. */
  toJSON(): object {
    return JSON.parse(this.#json);
  }
}
