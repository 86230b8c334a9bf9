"""Writes a run of two steps into a folder, as BrowserGym does, with Python's own pickler.

One of its objects would make the file `pwned` if the pickle were ever loaded.
"""

import gzip
import pickle
import sys
from dataclasses import dataclass
from pathlib import Path

folder = Path(sys.argv[1])
folder.mkdir(parents=True)


class Array:
    """Pickles as a NumPy array of one integer does."""

    def __reduce__(self):
        return Array, (), (1, (1,), None, False, (1).to_bytes(8, "little"))


class Trap:
    def __reduce__(self):
        return open, (str(folder / "pwned"), "w")


@dataclass
class StepInfo:
    step: int
    obs: dict
    action: str
    reward: float
    agent_info: dict


def node(number, role, name, *children):
    named = {"role": {"value": role}, "name": {"value": name}}
    return {"nodeId": str(number), "childIds": [str(it) for it in children], **named}


nested = []
for _ in range(60):
    nested = [nested, nested]
chat = [{"role": "assistant", "message": "Hi"}, {"role": "user", "message": "Place the order"}]
seen = {
    "goal": "Place the order",
    "open_pages_urls": ("about:blank", "http://shop.test/"),
    "active_page_index": Array(),
    "chat_messages": (*chat, {"role": "assistant", "message": "Done é"}),
    "extra": [Trap(), nested, 2**70, {1}, b"x"],
}
tree = {"nodes": [node(1, "RootWebArea", "Shop", 2, 1), node(2, "StaticText", "Order placed")]}
for number, page in enumerate([{"axtree_txt": "[7] button 'Buy'"}, {"axtree_object": tree}]):
    step = StepInfo(number, {**seen, **page}, "click('7')", 1.0, {"think": "I will buy"})
    (folder / f"step_{number}.pkl.gz").write_bytes(
        gzip.compress(pickle.dumps(step, 3 + 2 * number))
    )
(folder / "summary_info.json").write_text("{}")
