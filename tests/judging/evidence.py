"""Measures, for each budget, what the evidence of WebArena runs holds.

usage: evidence.py TABHAND RUNS INDEX BUDGET...

A table counts as whole if the evidence has every text of it. The table is the last one seen, in the
run's own accessibility trees, that holds a reference answer. The evidence isn't given those.
"""

import ast
import json
import re
import subprocess
import sys
from collections import defaultdict
from pathlib import Path

tabhand, runs, index, *budgets = sys.argv[1:]
NODE = re.compile(r"(\t*)(?:\[\w+\] )?(\w+) ('(?:[^'\\]|\\.)*'|\"(?:[^\"\\]|\\.)*\")")


def letters(text):
    return re.sub(r"[\W_]+", " ", text.lower()).strip()


def pages_of(run):
    for number in range(len(list(run.glob("steps_info_*.json")))):
        tree = json.loads((run / f"steps_info_{number}.json").read_text())["obs"]["axtree_txt"]
        nodes = filter(None, map(NODE.match, tree.split("\n")))
        yield [(len(it[1]), it[2], letters(ast.literal_eval(it[3]))) for it in nodes]


def tables_of(page):
    """The texts of each table or list of three or more rows, outside menus."""
    for at, (depth, role, _) in enumerate(page):
        if role not in ("table", "grid", "list"):
            continue
        end = next((it for it in range(at + 1, len(page)) if page[it][0] <= depth), len(page))
        inside = page[at + 1 : end]
        if sum(it[1] in ("row", "listitem") for it in inside) >= 3:
            yield {name for _, role, name in inside if name and role != "ListMarker"}


def deciding_table(row, pages):
    given = [[it] if isinstance(it, str) else it for it in row["reference_answers"].values()]
    wanted = [f" {letters(it)} " for some in given for it in some if len(it) > 1 and it != "N/A"]
    tables = (table for page in reversed(pages) for table in tables_of(page))
    holds = (it for it in tables if any(one in f" {text} " for text in it for one in wanted))
    return next(holds, None)


def repeated(chunks, pages):
    """The characters of menus, and of lines outside tables that an earlier chunk has too."""
    titles, shown, total = defaultdict(set), set(), 0
    for page in filter(None, pages):
        for _, _, name in page:
            titles[name].add(page[0][2])
    for lines in (chunk["text"].split("\n") for chunk in chunks):
        for line in lines:
            parts = line.removeprefix("links: ").split(" · ")
            shared = [it for it in parts if len(titles[letters(it)]) > 1]
            if line in shown and not line.startswith(("|", "- ", "  ")):
                total += len(line)
            elif line.startswith("links: "):
                total += len(" · ".join(shared))
        shown.update(lines)
    return total


totals = {budget: defaultdict(int) for budget in budgets}
rows = [json.loads(line) for line in Path(index).read_text().splitlines()]
for row in (it for it in rows if it["kind"] == "answer"):
    run = Path(runs, row["id"])
    pages = list(pages_of(run))
    table = deciding_table(row, pages)
    for budget, total in totals.items():
        command = [tabhand, "--json", "evidence", run, "--budget", budget]
        evidence = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
        text = "\n".join(chunk["text"] for chunk in evidence["chunks"])
        held = letters(text)
        lost = [it for it in table or [] if it not in held]
        if lost:
            print(f"{row['id']} at {budget} lacks {len(lost)} of {len(table)}", file=sys.stderr)
        total["runs"] += 1
        total["uncut"] += not evidence["truncated"]
        total["tables"] += table is not None
        total["whole"] += table is not None and not lost
        total["characters"] += len(text)
        total["repeated"] += repeated(evidence["chunks"], pages)

print("| Budget | Deciding table whole | Runs with nothing cut | Mean size | Menus and repeats |")
print("|---|---|---|---|---|")
for budget, it in totals.items():
    print(
        f"| {int(budget):,} | {it['whole']} of {it['tables']} | {it['uncut']} of {it['runs']}"
        f" | {it['characters'] // it['runs']:,} | {it['repeated'] / it['characters']:.1%} |"
    )
