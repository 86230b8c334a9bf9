import json
import math
import os
import pickle

import pytest
import tabhand
from tabhand.harness import Evaluator

CHECKS = {"checks": [{"textPresent": "Order placed"}]}


@pytest.fixture
def runs(tmp_path):
    """One run that passes, one that fails and one that is broken."""
    for name, page in [("good", "Order placed"), ("bad", "Sold out"), ("broken", None)]:
        entries = [
            {
                "format": "tabhand-run",
                "version": 1,
                "type": "start",
                "task": {"instruction": "Buy"},
            },
            {"type": "step", "command": "click", "page": {"url": "http://s.test/", "text": page}},
            {"type": "end", "answer": "Done."},
        ]
        (tmp_path / name).mkdir()
        text = "\n".join(map(json.dumps, entries)) if page else "{oops"
        (tmp_path / name / "run.jsonl").write_text(text)
    return [tmp_path / name for name in ["good", "bad", "broken"]]


def test_a_pickled_evaluator_grades_and_its_verdicts_add_up(runs):
    evaluator = pickle.loads(pickle.dumps(Evaluator(task=CHECKS)))
    verdicts = [evaluator(run) for run in runs]
    labels = tabhand.parse_labels("\ufeffid;label\r\ngood;TRUE\r\nbad;pass\r\nbroken;0\r\n")
    summary = tabhand.summarize(verdicts, labels=labels)
    assert (summary["passRate"], summary["ungraded"]) == (0.5, 1)
    assert (summary["labels"]["falseNegativeIds"], summary["labels"]["excluded"]) == (["bad"], 1)
    other = [evaluator(run, {"checks": [{"urlContains": "s.test"}]}) for run in runs]
    assert tabhand.compare_verdicts(verdicts, other)["discordant"] == ["bad"]
    with pytest.raises(TypeError, match="jugde"):
        Evaluator(jugde="rules")


def test_the_library_records_a_run_that_grades(tmp_path, site):
    with tabhand.launch() as browser:
        browser.record_start(
            tmp_path / "run", task={"instruction": "Go", "checks": [{"urlContains": "basket"}]}
        )
        browser.open(f"{site}/examples/grading/basket.html")
        recorded = browser.record_stop(answer="There.")
    assert (recorded["steps"], tabhand.grade(recorded["path"])["outcome"]) == (1, "supported")


def test_inspect_leaves_an_ungraded_run_out_of_its_metrics(runs, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    import inspect_ai
    from inspect_ai.dataset import Sample
    from inspect_ai.solver import solver
    from tabhand.harness.inspect_ai import run_scorer

    @solver
    def agent():
        async def solve(state, generate):
            state.store.set("run", str(tmp_path / state.sample_id))
            return state

        return solve

    samples = [Sample("Buy it", id=run.name, metadata={"task": CHECKS}) for run in runs]
    samples.append(Sample("Say it", id="either", target=["Sold out", "Order placed"]))
    (tmp_path / "either").mkdir()
    journal = (runs[0] / "run.jsonl").read_text()
    (tmp_path / "either/run.jsonl").write_text(journal.replace("Done.", "Order placed"))
    task = inspect_ai.Task(samples, solver=agent(), scorer=run_scorer())
    [log] = inspect_ai.eval(task, model="none", log_dir=str(tmp_path / "logs"), display="none")
    assert log.status == "success", log.error
    values = {sample.id: sample.scores["run_scorer"].value for sample in log.samples}
    assert (values["good"], values["bad"]) == ("C", "I") and math.isnan(values["broken"])
    [scores] = log.results.scores
    assert (scores.metrics["accuracy"].value, scores.unscored_samples) == (pytest.approx(2 / 3), 1)


def test_ray_gives_the_same_verdicts_and_outlives_a_dead_worker(runs, local_ray):
    import ray
    from tabhand.harness.ray import grade_runs

    ray.init("local", num_cpus=2, include_dashboard=False, object_store_memory=80 << 20)
    try:
        evaluator = Evaluator(task=CHECKS)
        assert grade_runs(runs, evaluator, concurrency=2) == [evaluator(run) for run in runs]
        [lost] = grade_runs(runs[:1], Evaluator(judge=lambda _: os._exit(1)), max_retries=0)
        assert (lost["id"], lost["status"], lost["outcomeSuccess"]) == ("good", "ungraded", None)
    finally:
        ray.shutdown()
