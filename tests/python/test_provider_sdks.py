"""The providers' stand-ins against their official SDKs.

`vectors/providers.json` holds the request that tabhand must send and the responses that the
stand-ins give. Here each SDK must send that same request, and read those responses as tabhand does.
"""

import base64
import json
from pathlib import Path

import anthropic
import openai
import pytest
from google import genai
from page_server import serve

IMAGE = "iVBORw0KGgoAAAANSUhEUgAA"
SCHEMA = {"type": "object", "properties": {}, "required": [], "additionalProperties": False}
WIRE = json.loads(
    (Path(__file__).parents[1] / "vectors/providers.json")
    .read_text(encoding="utf-8")
    .replace("$MODEL", "m")
    .replace("$IMAGE", IMAGE)
    .replace('"$SCHEMA"', json.dumps(SCHEMA))
)


@pytest.fixture
def server():
    with serve() as server:
        yield server


def ask_openai(url):
    client = openai.OpenAI(base_url=f"{url}/v1", api_key="$KEY", max_retries=0)
    reply = client.chat.completions.create(**WIRE["openai"]["request"])
    choice = type(reply).model_validate(reply.to_dict()).choices[0]
    reason = "refusal" if choice.message.refusal else choice.finish_reason
    return choice.message.content, reason, reply.usage.prompt_tokens


def ask_google(url):
    client = genai.Client(api_key="$KEY", http_options={"base_url": url, "api_version": "v1beta"})
    image = genai.types.Part.from_bytes(data=base64.b64decode(IMAGE), mime_type="image/png")
    config = {
        "system_instruction": {"parts": [{"text": "$SYSTEM"}]},
        "response_mime_type": "application/json",
        "response_json_schema": SCHEMA,
        "max_output_tokens": 10192,
        "thinking_config": {"thinking_budget": 2000},
    }
    contents = ["$PROMPT", "$LABEL", image]
    reply = client.models.generate_content(model="m", contents=contents, config=config)
    blocked = reply.prompt_feedback and reply.prompt_feedback.block_reason
    reason = blocked or reply.candidates[0].finish_reason
    return reply.text, reason.value, reply.usage_metadata.prompt_token_count


def ask_anthropic(url):
    client = anthropic.Anthropic(base_url=url, api_key="$KEY", max_retries=0)
    reply = client.messages.create(**WIRE["anthropic"]["request"])
    text = "".join(block.text for block in reply.content if block.type == "text")
    return text, reply.stop_reason, reply.usage.input_tokens


ASK = {"openai": ask_openai, "google": ask_google, "anthropic": ask_anthropic}
REASONS = {
    "openai": {"ok": "stop", "cutOff": "length", "refused": "refusal", "empty": "stop"},
    "google": {"ok": "STOP", "cutOff": "MAX_TOKENS", "refused": "SAFETY", "empty": "STOP"},
    "anthropic": {
        "ok": "end_turn",
        "cutOff": "max_tokens",
        "refused": "refusal",
        "empty": "end_turn",
    },
}


def one_spelling(body):
    """Google's protocol takes each key in camelCase or snake_case, and its SDK mixes them."""
    return json.loads(json.dumps(body).replace("_", "").lower())


@pytest.mark.parametrize("provider", ASK)
def test_the_sdk_sends_the_same_request(server, provider):
    wire = WIRE[provider]
    server.answer = (200, wire["responses"]["ok"])
    assert ASK[provider](server.url)[0] == "$TEXT"
    path, headers, body = server.received
    assert path == wire["path"]
    assert {name: headers[name] for name in wire["headers"]} == wire["headers"]
    assert one_spelling(body) == one_spelling(wire["request"])


@pytest.mark.parametrize("provider", ASK)
def test_the_sdk_reads_each_response_as_it_is_meant(server, provider):
    for name, response in WIRE[provider]["responses"].items():
        server.answer = (200, response)
        text, reason, tokens = ASK[provider](server.url)
        assert (reason, tokens) == (REASONS[provider][name], 70)
        assert not (text and name in ("refused", "empty"))
    server.answer = (401, WIRE[provider]["error"])
    errors = (openai.AuthenticationError, anthropic.AuthenticationError, genai.errors.ClientError)
    with pytest.raises(errors, match="TEXT"):
        ASK[provider](server.url)
