"""Plays the shared vectors through the typed methods: one a line in, one outcome a line out."""

import asyncio
import inspect
import json
import keyword
import re
import sys

import tabhand


def spell(name):
    name = re.sub("[A-Z]", lambda capital: "_" + capital[0].lower(), name).replace(" ", "_")
    return name + "_" * keyword.iskeyword(name)


def main(flavour, address):
    library = tabhand.aio if flavour == "aio" else tabhand
    loop = asyncio.new_event_loop()

    def wait(result):
        return loop.run_until_complete(result) if inspect.isawaitable(result) else result

    browser = wait(library.connect(address))
    for line in sys.stdin.buffer:
        vector = json.loads(line)
        name = spell(vector["call"])
        method = getattr(browser, name, None) or getattr(library, name)
        options = {spell(key): value for key, value in vector.get("options", {}).items()}
        try:
            outcome = wait(method(*vector.get("args", []), **options))
        except tabhand.TabhandError as error:
            outcome = error.to_json()
        print(json.dumps(outcome), flush=True)
    wait(browser.close())


main(*sys.argv[1:])
