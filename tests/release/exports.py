"""Prints the installed package's names as JSON, in the form that names.mjs compares."""

import ast
import inspect
import json
import typing
from pathlib import Path

import tabhand
import tabhand.harness

PROTOCOLS = {"__init__", "__call__", "__enter__", "__exit__", "__aenter__", "__aexit__"}
names = {}


def arguments(function):
    words = []
    for place, it in enumerate(inspect.signature(function).parameters.values()):
        if it.kind in (it.VAR_POSITIONAL, it.VAR_KEYWORD):
            words.append("*" if it.kind == it.VAR_POSITIONAL else "**")
        elif it.name != "self":
            word = it.name if it.kind == it.KEYWORD_ONLY else f"{place}={it.name}"
            words.append(word + "!" * (it.default is it.empty))
    return words


def is_ours(value):
    return getattr(value, "__module__", "").startswith("tabhand")


def is_alias(value):
    return isinstance(value, str | typing.ForwardRef) or typing.get_origin(value) is not None


def describe(path, value):
    """Lists what is inside `value`, and gives its word in its owner's list."""
    word = path.rpartition(".")[2]
    if typing.is_typeddict(value):
        names[path] = list(value.__annotations__)
    elif inspect.isclass(value):
        bases = [it for it in value.__mro__[1:] if is_public(it)]
        owners = [it for it in value.__mro__ if is_ours(it)]
        members = {name for it in owners for name in [*vars(it), *inspect.get_annotations(it)]}
        shown = sorted(it for it in members if it[0] != "_" or it in PROTOCOLS)
        names[path] = [f"({it.__name__})" for it in bases]
        names[path] += [describe(f"{path}.{it}", getattr(value, it, None)) for it in shown]
    elif inspect.isroutine(value) and is_ours(value):
        names[path] = arguments(value)
        word += ":async" if inspect.iscoroutinefunction(value) else "()"
    return word


def is_public(base):
    return base is Exception or base is getattr(tabhand, base.__name__, None)


for module in [tabhand, tabhand.aio, tabhand.types, tabhand.harness]:
    path = module.__name__
    names[path] = [
        describe(f"{path}.{name}", value)
        for name, value in vars(module).items()
        if name == "__version__" or (name[0] != "_" and (is_ours(value) or is_alias(value)))
    ]

# These two need extras to be imported, so their source is read.
for adapter in ["inspect_ai", "ray"]:
    source = Path(tabhand.__file__).with_name("harness") / f"{adapter}.py"
    found = ast.parse(source.read_text()).body
    for it in found:
        if isinstance(it, ast.FunctionDef) and it.name[0] != "_":
            given = [f"{place}={arg.arg}" for place, arg in enumerate(it.args.args)]
            needed = len(given) - len(it.args.defaults)
            keywords = zip(it.args.kwonlyargs, it.args.kw_defaults, strict=True)
            names[f"tabhand.harness.{adapter}.{it.name}"] = [
                *(word + "!" * (place < needed) for place, word in enumerate(given)),
                *(arg.arg + "!" * (default is None) for arg, default in keywords),
            ]

print(json.dumps(names))
