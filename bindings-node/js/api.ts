// What `tabhand` and `tabhand/wasm` both export.

/// <reference lib="esnext.disposable" preserve="true" />

export { type BrowseRunner, Browser, connect, launch, launchBrowse } from "./browser.js";
export { Contract, type ContractCall, type JsonSource, type ManifestOptions } from "./contract.js";
export { TabhandError } from "./error.js";
export type * from "./generated/commands.js";
export * from "./generated/functions.js";
export type * from "./generated/types.js";
export type { CallOptions } from "./params.js";
export { type Provider, Session, type SessionHooks } from "./session.js";
export { type Agent, type RunSuiteOptions, runSuite } from "./suite.js";
export { type Tool, type ToolOptions, tools } from "./tools.js";
export type { CdpSession } from "./transports/cdp-session.js";
export { debuggerTransport } from "./transports/chrome-debugger.js";
export type { Endpoint } from "./transports/endpoint.js";
export type { Transport } from "./transports/link.js";
export type { Socket } from "./transports/socket.js";
