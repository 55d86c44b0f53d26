"""Recognising a Python plugin in its source, without running it."""

import ast
from pathlib import Path


def plugins_in(file: Path) -> list[str]:
    """Return the public functions and classes of a file that are called with just a `Platform`, as plugins are."""
    try:
        source = file.read_bytes()
        body = ast.parse(source).body if b"lightkeeper" in source else []
    except (OSError, SyntaxError, ValueError):
        return []
    named = [node for node in body if isinstance(node, ast.FunctionDef | ast.ClassDef) and node.name[0] != "_"]
    return [node.name for node in named if _takes_a_platform(node)]


def _takes_a_platform(node: ast.FunctionDef | ast.ClassDef) -> bool:
    is_class = isinstance(node, ast.ClassDef)
    functions = [each for each in node.body if getattr(each, "name", "") == "__init__"] if is_class else [node]
    if not functions or not isinstance(function := functions[0], ast.FunctionDef):
        return False
    parameters = [*function.args.posonlyargs, *function.args.args][is_class:]
    if not parameters or len(parameters) - len(function.args.defaults) > 1 or None in function.args.kw_defaults:
        return False
    annotation = parameters[0].annotation
    if annotation is None:
        return parameters[0].arg == "platform"
    return ast.unparse(annotation).strip("'").rpartition(".")[2] == "Platform"
