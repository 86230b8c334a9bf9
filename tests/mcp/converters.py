"""The tool list passes the OpenAI, Anthropic and Google SDKs' own converters, and calls that obey
the strict schemas which come of it still work. No provider is called."""

import copy
import json
import os
import tempfile
import unittest
from contextlib import asynccontextmanager
from pathlib import Path

import agents
import anthropic
import jsonschema
from agents.mcp import MCPServerStdio, MCPUtil
from anthropic.lib.tools.mcp import async_mcp_tool
from google.genai import _mcp_utils
from openai.lib._pydantic import _ensure_strict_json_schema

TARGET = Path(__file__).parents[2] / os.environ.get("CARGO_TARGET_DIR", "target")
NAMES = ["navigate", "read", "act", "screenshot", "batch", "session", "help"]
FILLERS = {"string": "", "number": 0, "boolean": False, "array": []}
STEP = json.dumps({"command": "fill", "selector": "input", "value": "by batch"})

agents.set_tracing_disabled(True)


@asynccontextmanager
async def serving():
    with tempfile.TemporaryDirectory() as home:
        command = {"command": str(TARGET / "debug/tabhand"), "args": ["mcp"], "cwd": home}
        command["env"] = {**os.environ, "TABHAND_HOME": home}
        async with MCPServerStdio(command, client_session_timeout_seconds=120) as server:
            yield server, await server.list_tools()
            await server.call_tool("session", {"command": "stop"})


def filled(schema, meant):
    """`meant`, with what a model that must give every parameter puts in the others."""

    def filler(wanted):
        kind = wanted["type"] if isinstance(wanted["type"], str) else wanted["type"][0]
        return wanted["enum"][0] if "enum" in wanted else FILLERS[kind]

    call = {**{key: filler(it) for key, it in schema["properties"].items()}, **meant}
    jsonschema.validate(call, schema)
    return call


class Converters(unittest.IsolatedAsyncioTestCase):
    async def test_each_sdk_takes_every_tool(self):
        async with serving() as (server, tools):
            google = [it.function_declarations[0] for it in _mcp_utils.mcp_to_gemini_tools(tools)]
            self.assertEqual([it.name for it in google], NAMES)
            for tool, declared in zip(tools, google, strict=True):
                keys = list(tool.input_schema["properties"])
                self.assertEqual(list(declared.parameters.properties), keys)
                openai = MCPUtil.to_function_tool(tool, server, convert_schemas_to_strict=True)
                self.assertEqual(list(openai.params_json_schema["properties"]), keys)
                claude = async_mcp_tool(tool, server.session).to_dict()
                strict = anthropic.transform_schema(claude["input_schema"])
                self.assertEqual(list(strict["properties"]), keys)
                if tool.name == "batch":
                    jsonschema.validate({"steps": [STEP]}, strict)

    async def test_a_client_with_strict_schemas_can_work(self):
        async with serving() as (server, tools):
            schemas = {it.name: copy.deepcopy(it.input_schema) for it in tools}
            for schema in schemas.values():
                _ensure_strict_json_schema(schema, path=(), root=schema)

            async def call(name, **meant):
                result = await server.call_tool(name, filled(schemas[name], meant))
                self.assertFalse(result.is_error, result.content)
                return result.content[0]

            await call("navigate", command="open", url="data:text/html,<input value=old>")
            self.assertIn('"old"', (await call("read", command="snapshot")).text)
            await call("act", command="fill", selector="input", value="")
            self.assertNotIn('"old"', (await call("read", command="snapshot")).text)
            await call("act", command="mouse hover", x=0, y=0)
            self.assertIn("by batch", (await call("batch", steps=[STEP])).text)
            self.assertEqual((await call("screenshot")).type, "image")


if __name__ == "__main__":
    unittest.main()
