"""Grading with Python's own functions as the judge and as the reader of screenshots."""

import json
from pathlib import Path

import tabhand

JUDGMENT = (Path(__file__).parents[1] / "vectors/judgment.json").read_text(encoding="utf-8")
STEP = {"actionName": "screenshot", "toolOutput": {"result": {"base64": "iVBORw0KGgoAAAANSUhE"}}}
RUN = {"task": {"instruction": "Report the total"}, "steps": [STEP], "finalAnswer": "1299"}


def test_functions_judge_a_run_on_disk(tmp_path):
    (tmp_path / "trajectory.json").write_text(json.dumps(RUN))
    asked = []

    def judge(request):
        asked.append(request)
        return JUDGMENT

    verdict = tabhand.grade(tmp_path, judge=judge, ocr=lambda _: "Total 1.299,00 €")
    assert (verdict["id"], verdict["outcome"]) == (tmp_path.name, "supported")
    assert [len(request["images"]) for request in asked] == [1]


def test_a_judge_that_raises_leaves_the_run_ungraded():
    verdict = tabhand.grade(RUN, judge=lambda _: 1 / 0)
    assert (verdict["status"], verdict["outcomeSuccess"]) == ("ungraded", None)
    assert "division by zero" in verdict["health"]["lastError"]
