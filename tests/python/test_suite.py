import asyncio
import os
import threading
import time

import pytest
import tabhand
from tabhand import aio

ADD = "role=row[has-text=Assam] >> text=Add"
LIMITS = {"task_timeout": 8, "max_steps": 3}
ENDINGS = ["completed", "crashed", "timed_out", "step_limit"]


@pytest.fixture
def tasks(site):
    task = {
        "instruction": "Add Assam",
        "initUrl": f"{site}/examples/suite/site/",
        "checks": [{"textPresent": "In the basket: 1"}],
    }
    return [{"id": name, **task} for name in ["fine", "raise", "hang", "loop"]]


def test_a_blocking_agents_trials_end_in_each_way(tasks, tmp_path):
    over, told = threading.Event(), []

    def agent(browser, task):
        act = next(tool for tool in tabhand.tools(browser) if tool.name == "act")
        assert "Added" in act.execute({"command": "click", "selector": ADD})["text"]
        if task["id"] == "raise":
            raise ValueError("out of luck")
        if task["id"] == "hang":
            over.wait()
        while task["id"] == "loop":
            browser.snapshot()

    try:
        result = tabhand.run_suite(tasks, agent, out=tmp_path / "o", on_trial=told.append, **LIMITS)
    finally:
        over.set()
    assert [it["effort"]["ending"] for it in result["verdicts"]] == ENDINGS
    assert (result["summary"]["passRate"], len(told)) == (0.25, 4)
    assert "out of luck" in result["verdicts"][1]["explanation"]
    with pytest.raises(tabhand.TabhandError, match="trails"):
        tabhand.run_suite(tasks, agent, trails=2)


def test_an_async_agent_that_hangs_is_cancelled(tasks, tmp_path):
    cancelled = []

    async def agent(browser, task):
        await browser.click(ADD)
        if task["id"] == "raise":
            raise ValueError("out of luck")
        try:
            await asyncio.sleep(1000 if task["id"] == "hang" else 0)
        except asyncio.CancelledError:
            cancelled.append(task["id"])
            raise
        while task["id"] == "loop":
            await browser.snapshot()

    async def main():
        result = await aio.run_suite(tasks, agent, out=tmp_path / "out", **LIMITS)
        return [it["effort"]["ending"] for it in result["verdicts"]], list(cancelled)

    assert asyncio.run(main()) == (ENDINGS, ["hang"])


def test_isolated_browsers_share_no_storage(tasks):
    async def stored():
        async with aio.launch() as first, await first.isolated() as other:
            await other.open(tasks[0]["initUrl"])
            return (await other.eval("localStorage.length"))["result"]

    with tabhand.launch() as first, first.isolated() as other:
        for browser in [first, other]:
            browser.open(tasks[0]["initUrl"])
            assert "In the basket: 1" in browser.click(ADD)["text"]
    assert asyncio.run(stored()) == 0


def test_the_environment_passes_gymnasiums_checker_and_pays_the_verdict(tasks, tmp_path):
    from gymnasium.utils.env_checker import check_env
    from tabhand.harness.gymnasium import BrowserEnv

    with BrowserEnv(tasks, runs=tmp_path / "runs", max_steps=3) as env:
        check_env(env, skip_render_check=True)
        assert 'heading "Teas"' in env.reset(options={"taskId": "fine"})[0]
        assert env.step("clik")[1:4] == (0.0, False, False)
        assert "Added" in env.step({"command": "click", "selector": ADD})[0]
        assert env.step("answer Done")[1:4] == (1.0, True, False)
        env.reset()
        assert env.step("answer Done")[1:4] == (0.0, True, False)
        env.reset()
        steps = [env.step(it) for it in [f"click '{ADD}'", "record stop", "snapshot"]]
        assert steps[-1][1:4] == (0.0, False, True)


def test_a_suite_on_two_ray_nodes_outlives_one(tasks, tmp_path, local_ray):
    import ray
    from ray.cluster_utils import Cluster
    from tabhand.harness.ray import run_suite

    node = {"num_cpus": 1, "object_store_memory": 80 << 20, "node_ip_address": "127.0.0.1"}
    cluster = Cluster(initialize_head=True, head_node_args={**node, "include_dashboard": False})
    try:
        doomed = cluster.add_node(**node)
        ray.init(cluster.address)
        doomed_id, mark = doomed.node_id, tmp_path / "waiting"

        def agent(browser, task):
            browser.click(ADD)
            if ray.get_runtime_context().get_node_id() == doomed_id:
                mark.touch()
                time.sleep(1000)
            return os.getpid()

        def kill():
            while not mark.exists():
                time.sleep(0.05)
            cluster.remove_node(doomed, allow_graceful=False)

        threading.Thread(target=kill, daemon=True).start()
        result = run_suite(tasks, agent, out=tmp_path / "out", concurrency=2, task_timeout=120)
    finally:
        ray.shutdown()
        cluster.shutdown()
    assert result["summary"]["passed"] == 4
    assert sorted(it["attempts"] for it in result["verdicts"]) == [1, 1, 1, 2]
    assert all(tabhand.grade(it)["outcomeSuccess"] for it in (tmp_path / "out/runs").iterdir())
