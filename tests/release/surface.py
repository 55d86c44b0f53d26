"""Describes the public surface as plain data, and says how a later surface breaks an earlier one.

At a release, `python tests/release/surface.py > tests/release/<version>/surface.json` takes the snapshot.
"""

import argparse
import enum
import importlib
import inspect
import json
import pkgutil
import re
from pathlib import Path
from unittest import mock

MODULES = (
    "lightkeeper",
    "lightkeeper.plugin",
    "lightkeeper.adapters",
    "lightkeeper.adapters.mcdr",
    "lightkeeper_doubles",
    "lightkeeper_doubles.conformance",
)
PROTOCOL_METHODS = {"__call__", "__enter__", "__exit__", "__iter__", "__len__", "__contains__", "__getitem__"}
PROTOCOL_METHODS |= {"__add__", "__sub__", "__mul__", "__bool__"}


def describe():
    """Maps each public name, member, command and flag to what a program may rely on."""
    surface = {}
    for module in map(importlib.import_module, MODULES):
        for name in module.__all__:
            surface |= _describe_name(f"{module.__name__}.{name}", getattr(module, name))
    for assertion in _assertion_classes():
        surface |= _describe_members(f"assert_that: {assertion.__name__}", assertion)
    return surface | _describe_command("$ lightkeeper", _parser())


def breaks(old, new):
    """A line for each way in which a program written against `old` could fail on `new`."""
    found = [f"{name} is gone" for name in old if name not in new]
    found += [f"{name} is a new required argument" for name in new.keys() - old.keys() if _is_demanded(name, old, new)]
    for name in old.keys() & new.keys():
        for aspect, before in old[name].items():
            after = new[name].get(aspect)
            if aspect == "parameters" and after is not None:
                found += [f"{name}: {problem}" for problem in _parameter_breaks(before, after)]
            elif not _holds(aspect, before, after):
                found.append(f"{name}: {aspect} changed from {before} to {after}")
    return sorted(found)


def _is_demanded(name, old, new):
    return new[name].get("required") and name.rpartition(" ")[0] in old


def _holds(aspect, before, after):
    if after is not None and aspect in ("bases", "choices"):
        return set(before) <= set(after)
    if after is not None and aspect == "abstract":
        return set(before) >= set(after)
    return before == after or (aspect == "required" and not after)


def _parameter_breaks(before, after):
    """A parameter is `[name, kind, default]`, and has no third item if it has no default."""
    by_name = {parameter[0]: parameter for parameter in after}
    matched = []
    for index, (name, kind, *default) in enumerate(before):
        at_index = after[index] if index < len(after) else None
        match kind:
            case "VAR_POSITIONAL":
                now, kinds = at_index, {kind}
            case "VAR_KEYWORD":
                now, kinds = after[-1] if after else None, {kind}
            case "POSITIONAL_ONLY":
                now, kinds = at_index, {kind, "POSITIONAL_OR_KEYWORD"}
            case "KEYWORD_ONLY":
                now, kinds = by_name.get(name), {kind, "POSITIONAL_OR_KEYWORD"}
            case _:
                now, kinds = at_index if at_index is by_name.get(name) else None, {kind}
        matched.append(now)
        if now is None or now[1] not in kinds:
            yield f"{name} can no longer be passed as before"
        elif default and now[2:] != default:
            yield f"the default of {name} changed from {default[0]} to {now[2] if now[2:] else 'none'}"
    for parameter in after:
        if parameter not in matched and len(parameter) == 2 and not parameter[1].startswith("VAR_"):
            yield f"{parameter[0]} is a new required parameter"


def _describe_name(name, value):
    if not inspect.isclass(value):
        return {name: _describe_value(value)}
    about = {"abstract": sorted(getattr(value, "__abstractmethods__", ()))}
    about["bases"] = [base.__name__ for base in value.__mro__[1:-1] if _is_public(base)]
    is_handle = value.__module__.startswith("lightkeeper.handles")
    if not is_handle and not issubclass(value, enum.Enum) and not getattr(value, "_is_protocol", False):
        constructor = value.__new__ if issubclass(value, tuple) else value.__init__
        about["parameters"] = _parameters(constructor)[1:] if inspect.isfunction(constructor) else []
    return {name: about} | _describe_members(name, value)


def _describe_members(name, cls):
    members = {}
    for owner in reversed([owner for owner in cls.__mro__ if owner.__module__.startswith("lightkeeper")]):
        members |= {attribute: {"kind": "attribute"} for attribute in _instance_attributes(owner)}
        members |= {attribute: {"kind": "attribute"} for attribute in inspect.get_annotations(owner)}
        members |= {attribute: _describe_member(cls, attribute) for attribute in vars(owner) if _is_shown(attribute)}
    if issubclass(cls, enum.Enum):
        members |= {key: {"kind": "attribute", "value": repr(each.value)} for key, each in cls.__members__.items()}
    return {f"{name}.{member}": about for member, about in sorted(members.items()) if _is_shown(member)}


def _describe_member(cls, name):
    member = inspect.getattr_static(cls, name)
    if isinstance(member, staticmethod | classmethod):
        return {"kind": "class method", "parameters": _parameters(getattr(cls, name))}
    if inspect.isfunction(member):
        return {"kind": "method", "parameters": _parameters(member)[1:]}
    return {"kind": "attribute"}


def _describe_value(value):
    return {"parameters": _parameters(value)} if inspect.isfunction(value) else {}


def _instance_attributes(cls):
    functions = [inspect.unwrap(member) for member in vars(cls).values() if inspect.isfunction(member)]
    sources = [inspect.getsource(each) for each in functions if Path(each.__code__.co_filename).is_file()]
    return re.findall(r"\bself\.(\w+)(?:: [^=\n]+)? = ", "".join(sources))


def _parameters(function):
    return [
        [each.name, each.kind.name, *([] if each.default is each.empty else [_shown(each.default)])]
        for each in inspect.signature(function).parameters.values()
    ]


def _shown(default):
    if isinstance(default, enum.Enum):
        return repr(default.value)
    return repr(float(default)) if type(default) is int else re.sub(r"<.* at 0x\w+>", "<object>", repr(default))


def _is_shown(member):
    return not member.startswith("_") or member in PROTOCOL_METHODS


def _is_public(cls):
    if not cls.__module__.startswith("lightkeeper"):
        return cls.__module__ in ("builtins", "unittest.case")
    return any(cls.__name__ in importlib.import_module(module).__all__ for module in MODULES)


def _assertion_classes():
    """What `assert_that` returns. A program calls their methods, though it cannot import them."""
    package = importlib.import_module("lightkeeper.assertions")
    for found in pkgutil.iter_modules(package.__path__, "lightkeeper.assertions."):
        for name, cls in inspect.getmembers(importlib.import_module(found.name), inspect.isclass):
            if cls.__module__ == found.name and re.fullmatch(r"[A-Z]\w+Assert", name):
                yield cls


def _parser():
    from lightkeeper.runner.cli import main

    with mock.patch.object(argparse.ArgumentParser, "parse_args", autospec=True, side_effect=SystemExit) as parse:
        try:
            main([])
        except SystemExit:
            return parse.call_args.args[0]


def _describe_command(name, parser):
    surface = {name: {}}
    for action in parser._actions:
        if isinstance(action, argparse._SubParsersAction):
            for command, subparser in action.choices.items():
                surface |= _describe_command(f"{name} {command}", subparser)
            continue
        about = {"action": type(action).__name__, "values": action.nargs, "default": repr(action.default)}
        about |= {"required": action.required} | ({"choices": list(action.choices)} if action.choices else {})
        surface |= {f"{name} {flag}": about for flag in action.option_strings or [action.dest]}
    return surface


if __name__ == "__main__":
    print("{\n" + ",\n".join(f"{json.dumps(name)}: {json.dumps(about)}" for name, about in describe().items()) + "\n}")
