"""Runs `inspect_task.py` of the working directory with Inspect's mock model, which adds Assam."""

import inspect_ai
from inspect_ai.model import ModelOutput, ModelUsage, get_model

outputs = [
    ModelOutput.for_tool_call("mockllm", "act", {"command": "click", "selector": "@e999"}),
    ModelOutput.for_tool_call("mockllm", "screenshot", {}),
    ModelOutput.for_tool_call(
        "mockllm", "act", {"command": "click", "selector": "role=row[has-text=Assam] >> text=Add"}
    ),
    ModelOutput.from_content("mockllm", "Added."),
]
for output in outputs:
    # Without this, the mock model downloads a tokenizer.
    output.usage = ModelUsage()
model = get_model("mockllm/model", custom_outputs=outputs)
[log] = inspect_ai.eval("inspect_task.py", model=model, display="none")
assert log.status == "success", log.error
failure, picture, result = (it for it in log.samples[0].messages if it.role == "tool")
assert "@e999" in failure.error.message, failure
assert picture.content[-1].type == "image", picture
assert "Added Assam" in result.text, result
print("accuracy", log.results.scores[0].metrics["accuracy"].value)
