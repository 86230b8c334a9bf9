"""Plays the same MiniWoB++ episodes with one tool, and prints how many it does in a minute.

usage: episodes.py tabhand|browsergym|browsergym-undelayed BASE_URL ROUND

Each episode has a fresh browser, and must earn the page's reward.
"""

import re
import sys
import tempfile
import time

tool, base_url, round_number = sys.argv[1:]
SEEDS = range(int(round_number) * 2, int(round_number) * 2 + 2)

# From the quoted words of an instruction to its steps: a role, which one of that role or its name,
# and the text to fill in, or None for a click.
SCRIPTS = {
    "click-test": lambda: [("button", 0, None)],
    "click-button": lambda name: [("button", name, None)],
    "enter-text": lambda text: [("textbox", 0, text), ("button", "Submit", None)],
    "login-user": lambda user, password: [
        ("textbox", 0, user),
        ("textbox", 1, password),
        ("button", "Login", None),
    ],
    "enter-password": lambda password: [
        ("textbox", 0, password),
        ("textbox", 1, password),
        ("button", "Submit", None),
    ],
}


def steps(page, instruction, controls):
    """Each step's handle and text. `controls` are the role, name and handle of each one seen."""
    for role, which, text in SCRIPTS[page](*re.findall(r'"(.*?)"', instruction)):
        found = [it for it in controls if it[0] == role]
        found = (
            found[which] if isinstance(which, int) else next(it for it in found if it[1] == which)
        )
        yield found[2], text


def play_tabhand():
    import tabhand

    def agent(browser, task):
        start = f"Math.seedrandom({SEEDS[task['trial'] - 1]}); core.startEpisodeReal()"
        instruction = browser.eval(f"{start}; core.getUtterance()")["result"]
        nodes = browser.snapshot()["nodes"]
        controls = [(it["role"], it.get("name"), it["ref"]) for it in nodes if "ref" in it]
        for ref, text in steps(task["id"], instruction, controls):
            browser.click(ref) if text is None else browser.fill(ref, text)
        return browser.eval("WOB_RAW_REWARD_GLOBAL > 0 ? 'won' : 'lost'")["result"]

    tasks = [
        {
            "id": it,
            "instruction": "Play",
            "initUrl": f"{base_url}{it}.html",
            "checks": [{"answer": {"equals": "won"}}],
        }
        for it in SCRIPTS
    ]
    yield
    with tempfile.TemporaryDirectory() as out:
        result = tabhand.run_suite(tasks, agent, trials=len(SEEDS), concurrency=1, out=out)
    assert result["summary"]["passed"] == len(SCRIPTS) * len(SEEDS), result["summary"]


def play_browsergym():
    import browsergym.miniwob  # noqa: F401
    import gymnasium

    delays = {"pre_observation_delay": 0, "slow_mo": 0} if tool.endswith("undelayed") else {}
    yield
    for page in SCRIPTS:
        env = gymnasium.make(
            f"browsergym/miniwob.{page}", task_kwargs={"base_url": base_url}, **delays
        )
        for seed in SEEDS:
            seen, _ = env.reset(seed=seed)
            controls = [
                (it["role"]["value"], it["name"]["value"], it["browsergym_id"])
                for it in seen["axtree_object"]["nodes"]
                if "browsergym_id" in it and "name" in it
            ]
            for bid, text in steps(page, seen["goal"], controls):
                reward = env.step(
                    f"click({bid!r})" if text is None else f"fill({bid!r}, {text!r})"
                )[1]
            assert reward > 0, (page, seed)
        env.close()


# What comes before a player's `yield`, such as its imports, isn't timed.
player = play_tabhand() if tool == "tabhand" else play_browsergym()
next(player)
began = time.perf_counter()
next(player, None)
print(len(SCRIPTS) * len(SEEDS) * 60 / (time.perf_counter() - began))
