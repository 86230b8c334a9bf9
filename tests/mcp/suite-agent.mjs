// A suite's agent that reaches its browser as any MCP client would: from TABHAND_MCP_CONFIG alone.

import { readFileSync } from "node:fs";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";

const { mcpServers } = JSON.parse(readFileSync(process.env.TABHAND_MCP_CONFIG, "utf8"));
const client = new Client({ name: "agent", version: "0" });
await client.connect(new StdioClientTransport(mcpServers.tabhand));
const call = async (name, args) => (await client.callTool({ name, arguments: args })).content[0];

const said = [
  (await call("act", { command: "click", selector: "text=Buy" })).text,
  (await call("navigate", { command: "open", url: "file:///" })).text,
  (await call("screenshot", {})).type,
];
await client.close();
console.log(said.join("\n"));
