"""Makes a spoilt twin of each passing WebArena run: the same run with one certain fault.

usage: twins.py RUNS INDEX SPLIT OUT

RUNS holds BrowserGym's step files, and INDEX is JSON Lines with each run's `id`, `split`, `kind`,
`label`, `final_answer` and `reference_answers`. OUT gets `runs/`, with the split's answer runs and
their twins, and `labels.csv`.
"""

import copy
import csv
import json
import random
import re
import sys
from pathlib import Path

NODE = re.compile(r"^(\t*)(?:\[\w+\] )?(\w+) (['\"])(.*?)\3(?:,| value=|$)", re.MULTILINE)
NUMBER = re.compile(r"\d+(?:[.,:]\d+)*")


def whole(value):
    return re.compile(rf"(?<![\w.:]){re.escape(value)}(?!\w|[.:]\d)", re.IGNORECASE)


def shape(text):
    return re.sub(r"\d", "9", re.sub(r"[^\W\d]+", "a", text))


def deciding_values(row):
    """What the answer shares with the reference: whole references, or else their numbers."""
    references = []
    for given in row["reference_answers"].values():
        references += [given] if isinstance(given, str) else given
    answer = row["final_answer"]
    values = [it for it in references if it != "N/A" and whole(it).search(answer)]
    numbers = [n for it in references for n in NUMBER.findall(it) if len(n) > 1]
    return values or [it for it in numbers if whole(it).search(answer)]


def swap(row, steps, chance):
    """A value becomes another that stands at the same depth, with the same role and shape."""
    answer, values = row["final_answer"], deciding_values(row)
    for value in chance.sample(values, len(values)):
        for step in reversed(steps):
            nodes = NODE.findall(step["obs"]["axtree_txt"])
            for depth, role, _, name in nodes:
                found = whole(value).search(name)
                if not found or len(name) > len(value) + 3 or len(value) < 2:
                    continue
                peers = [it[3] for it in nodes if it[:2] == (depth, role)]
                alike = {it[found.span()[0] :] for it in peers if shape(it) == shape(name)}
                others = sorted(it for it in alike if not whole(it).search(answer))
                if others and found.end() == len(name):
                    other = chance.choice(others)
                    return steps, whole(value).sub(other.replace("\\", ""), answer)
    return None


def drop(row, steps, chance):
    """A list loses one of the items that the reference has."""
    answer, values = row["final_answer"], deciding_values(row)
    if len(values) < 3:
        return None
    for separator in ["\n", ", "]:
        items = answer.split(separator)
        holding = [[value for value in values if whole(value).search(it)] for it in items]
        own = [
            at
            for at, held in enumerate(holding)
            if len(held) == 1 and sum(held[0] in it for it in holding) == 1
        ]
        if len(own) > 1:
            del items[chance.choice(own)]
            return steps, separator.join(items)
    return None


def miscount(row, steps, chance):
    """A number that the reference has too, such as a count or a distance, is well off."""
    answer, wanted = row["final_answer"], re.findall(r"\d+", json.dumps(row["reference_answers"]))
    for number in re.finditer(r"(?<![\w.,])\d{1,3}(?!\d)", answer):
        if int(number[0]) in map(int, wanted) and (int(number[0]) or len(wanted) == 1):
            other = str(int(int(number[0]) * 1.3) + chance.randint(1, 2)).zfill(len(number[0]))
            return steps, answer[: number.start()] + other + answer[number.end() :]
    return None


def cut(row, steps, _):
    """The run ends before any page shows its answer, or on its first page if none ever does."""
    values = [whole(it) for it in deciding_values(row)]
    pages = [step["obs"]["axtree_txt"] for step in steps]
    shows = [any(value.search(page) for value in values) for page in pages]
    if len(steps) < 4:
        return None
    is_distinctive = any(shows) and not shows[0] and min(map(len, deciding_values(row))) > 2
    if shows[0] and min(map(len, deciding_values(row))) > 2:
        return None
    kept = steps[: shows.index(True) if is_distinctive else 1]
    return [*kept, copy.deepcopy(kept[-1])], row["final_answer"]


def write(folder, steps, answer):
    folder.mkdir()
    for number, step in enumerate(copy.deepcopy(steps)):
        step["step"] = number
        del step["obs"]["chat_messages"][2:]
        if number == len(steps) - 2:
            step["action"] = f"send_msg_to_user({answer!r})"
        if number == len(steps) - 1:
            step["obs"]["chat_messages"].append({"role": "assistant", "message": answer})
            step["obs"]["last_action_error"] = ""
        (folder / f"steps_info_{number}.json").write_text(json.dumps(step))
    (folder / "summary_info.json").write_text("{}")


def main(runs, index, split, out):
    (out / "runs").mkdir(parents=True)
    labels = [["id", "label", "fault", "doubt"]]
    for row in map(json.loads, index.read_text().splitlines()):
        if (row["split"], row["kind"]) != (split, "answer"):
            continue
        name = row["id"]
        (out / "runs" / name).symlink_to((runs / name).resolve())
        labels.append([name, row["label"], "", row.get("label_doubt") or ""])
        if not (row["label"] and row["final_answer"]):
            continue
        count = len(list((runs / name).glob("steps_info_*.json")))
        files = (runs / name / f"steps_info_{number}.json" for number in range(count))
        steps = [json.loads(file.read_text()) for file in files]
        chance = random.Random(name)
        # Nearly any run can be cut, so most try the other faults first.
        first = [cut] if chance.random() < 0.15 else []
        for fault in [*first, drop, swap, miscount, cut]:
            if spoilt := fault(row, steps, chance):
                write(out / "runs" / f"{name}-twin", *spoilt)
                labels.append([f"{name}-twin", 0, fault.__name__, ""])
                break
    with open(out / "labels.csv", "w", newline="") as file:
        csv.writer(file).writerows(labels)


main(Path(sys.argv[1]), Path(sys.argv[2]), sys.argv[3], Path(sys.argv[4]))
