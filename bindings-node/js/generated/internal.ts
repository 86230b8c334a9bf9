// Generated from the command and function tables by `make bindings`. Don't edit.

import { engine } from "../engine.js";
import { type CallOptions, named } from "../params.js";
import type * as T from "./types.js";

/**
 * Read a contract, a manifest or an installed package, and give the contract.
 * @param path The file, or the package's folder.
 */
export function contractLoad(path: string): string;
export function contractLoad(...args: unknown[]): string {
  return engine().call("contract load", named("contract load", ["path"], 1, args));
}

/** Describe the tools. */
export function listTools(): T.ToolDescription[];
export function listTools(...args: unknown[]): T.ToolDescription[] {
  return engine().call("list tools", named("list tools", [], 0, args));
}

/**
 * Read and check a suite's tasks.
 * @param tasks A task file's path, or the tasks.
 */
export function readTasks(tasks: unknown): T.Task[];
export function readTasks(...args: unknown[]): T.Task[] {
  return engine().call("read tasks", named("read tasks", ["tasks"], 1, args));
}

/**
 * Read a command as the command line spells it, and give its name under `command`.
 * @param line Its words, quoted as for a shell.
 */
export function parseCommand(line: string): unknown;
export function parseCommand(...args: unknown[]): unknown {
  return engine().call("parse command", named("parse command", ["line"], 1, args));
}

/**
 * Start a Chrome.
 * @param options How to start it.
 */
export function launch(options: T.LaunchOptions, call?: CallOptions): Promise<number>;
export async function launch(...args: unknown[]): Promise<number> {
  return engine().start("launch", named("launch", ["options"], 1, args));
}

/**
 * Start a browser through the `browse` CLI.
 * @param options Where the CLI is, and how to use it.
 */
export function launchBrowse(options: T.LaunchBrowseOptions, call?: CallOptions): Promise<number>;
export async function launchBrowse(...args: unknown[]): Promise<number> {
  return engine().start("launch browse", named("launch browse", ["options"], 1, args));
}

/**
 * Drive the browser at a CDP address.
 * @param address A port, `host:port`, or an `http`, `https`, `ws` or `wss` URL.
 * @param options How to connect.
 */
export function connect(address: string, options: T.ConnectOptions, call?: CallOptions): Promise<number>;
export async function connect(...args: unknown[]): Promise<number> {
  return engine().start("connect", named("connect", ["address", "options"], 2, args));
}

/**
 * Make a session.
 * @param options Where its browsers come from, and how they are set up.
 * @param hooks The user's own code.
 */
export function newSession(options: T.SessionOptions, hooks: T.HostHooks, call?: CallOptions): Promise<number>;
export async function newSession(...args: unknown[]): Promise<number> {
  return engine().start("new session", named("new session", ["options", "hooks"], 2, args));
}

/** The options of `callTool`. */
export interface CallToolOptions extends CallOptions {
  /** Its name (default: that of the tool which runs the arguments' `command`). */
  name?: string | undefined;
  /** What the model gave it. */
  arguments?: { [key: string]: unknown } | undefined;
  /** Let the model open `file:` and browser-internal URLs. */
  allowAnyUrl?: boolean | undefined;
  /** Let the model read and write files outside the working directory. */
  allowAnyFile?: boolean | undefined;
}

/**
 * Call a tool.
 * @param object The number that its browser or session is kept under.
 */
export function callTool(object: number, options?: CallToolOptions): Promise<T.ToolOutput>;
export async function callTool(...args: unknown[]): Promise<T.ToolOutput> {
  return engine().start("call tool", named("call tool", ["object"], 1, args));
}

/**
 * Run a set of tasks with an agent, and grade each trial.
 * @param tasks A task file's path, or the tasks.
 * @param options How to run them.
 * @param hooks The user's own code.
 */
export function runSuite(tasks: unknown, options: T.SuiteOptions, hooks: T.SuiteHooks, call?: CallOptions): Promise<T.SuiteResult>;
export async function runSuite(...args: unknown[]): Promise<T.SuiteResult> {
  return engine().start("run suite", named("run suite", ["tasks", "options", "hooks"], 3, args));
}

/**
 * Play one trial in a fresh browser of a session, and leave its run in the assignment's folder.
 * @param session The number that the session is kept under.
 * @param assignment The trial.
 * @param agent The user's agent.
 */
export function playTrial(session: number, assignment: T.Assignment, agent: T.HostAgent, options?: CallOptions): Promise<T.Effort>;
export async function playTrial(...args: unknown[]): Promise<T.Effort> {
  return engine().start("play trial", named("play trial", ["session", "assignment", "agent"], 3, args));
}

/** The options of `contractFromManifest`. */
export interface ContractFromManifestOptions {
  /** The CLI's `package.json`, or its text. */
  packageJson?: unknown | undefined;
  /** What separates the words of a command. */
  topicSeparator?: ":" | " " | undefined;
}

/**
 * Read an oclif manifest, and give its contract.
 * @param manifest The manifest, or its text.
 */
export function contractFromManifest(manifest: unknown, options?: ContractFromManifestOptions): string;
export function contractFromManifest(...args: unknown[]): string {
  return engine().call("contract from manifest", named("contract from manifest", ["manifest"], 1, args));
}

/**
 * Write a contract as a file.
 * @param contract The contract, or the text of a generated file.
 */
export function contractGenerate(contract: unknown): string;
/**
 * Write a contract as a file.
 * @param contract The contract, or the text of a generated file.
 * @param lang The file's language (default json).
 */
export function contractGenerate(contract: unknown, lang: "json" | "ts" | "py" | undefined): string;
export function contractGenerate(...args: unknown[]): string {
  return engine().call("contract generate", named("contract generate", ["contract", "lang"], 1, args));
}

/**
 * Build an argv.
 * @param contract The contract.
 * @param call The call.
 */
export function contractArgv(contract: string, call: unknown): string[];
export function contractArgv(...args: unknown[]): string[] {
  return engine().call("contract argv", named("contract argv", ["contract", "call"], 2, args));
}

/** The options of `contractLint`. */
export interface ContractLintOptions {
  /** The environment that the CLI will run in. */
  env?: { [key: string]: string } | undefined;
}

/**
 * Check an argv.
 * @param contract The contract.
 * @param argv The argv, without a program name.
 */
export function contractLint(contract: string, argv: string[], options?: ContractLintOptions): T.Linted;
export function contractLint(...args: unknown[]): T.Linted {
  return engine().call("contract lint", named("contract lint", ["contract", "argv"], 2, args));
}

/**
 * Compare a contract with a newer one.
 * @param contract The contract.
 * @param current The newer contract or a manifest, or the text of either.
 */
export function contractDrift(contract: string, current: unknown): T.ContractDifference[];
export function contractDrift(...args: unknown[]): T.ContractDifference[] {
  return engine().call("contract drift", named("contract drift", ["contract", "current"], 2, args));
}

/**
 * Compare a contract with a newer one.
 * @param contract The contract.
 * @param current The newer contract or a manifest, or the text of either.
 */
export function contractCheck(contract: string, current: unknown): null;
export function contractCheck(...args: unknown[]): null {
  return engine().call("contract check", named("contract check", ["contract", "current"], 2, args));
}

/**
 * Tell whether a command takes a flag.
 * @param contract The contract.
 * @param command The command.
 * @param flag The flag.
 */
export function contractAccepts(contract: string, command: string, flag: string): boolean;
export function contractAccepts(...args: unknown[]): boolean {
  return engine().call("contract accepts", named("contract accepts", ["contract", "command", "flag"], 3, args));
}

/**
 * List a contract's commands.
 * @param contract The contract.
 * @param modeless List only those that take no mode.
 */
export function contractCommands(contract: string, modeless: boolean): string[];
export function contractCommands(...args: unknown[]): string[] {
  return engine().call("contract commands", named("contract commands", ["contract", "modeless"], 2, args));
}

/**
 * Drive the browser, or the single page, at the far end of the caller's transport.
 * @param transport The transport.
 * @param options How to connect.
 */
export function connectTransport(transport: T.HostTransport, options: T.ConnectOptions, call?: CallOptions): Promise<number>;
export async function connectTransport(...args: unknown[]): Promise<number> {
  return engine().start("connect transport", named("connect transport", ["transport", "options"], 2, args));
}

/**
 * Drive a browser through a `browse` CLI that the caller's function runs.
 * @param run Runs `browse` with these arguments.
 * @param options How to use it.
 */
export function browseWith(run: ((value: string[]) => T.FinishedProcess | Promise<T.FinishedProcess>), options: T.BrowseOptions, call?: CallOptions): Promise<number>;
export async function browseWith(...args: unknown[]): Promise<number> {
  return engine().start("browse with", named("browse with", ["run", "options"], 2, args));
}

/**
 * Close a session, and if that works, let go of it.
 * @param session The number that it is kept under.
 */
export function endSession(session: number, options?: CallOptions): Promise<null>;
export async function endSession(...args: unknown[]): Promise<null> {
  return engine().start("end session", named("end session", ["session"], 1, args));
}

/** Close every browser and session, because the program is ending. */
export function closeAll(options?: CallOptions): Promise<null>;
export async function closeAll(...args: unknown[]): Promise<null> {
  return engine().start("close all", named("close all", [], 0, args));
}
