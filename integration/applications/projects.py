"""Projects that hold the test application in each form that a build leaves it in."""

import atexit
import json
import os
import runpy
import shutil
import tempfile
import zipfile
from functools import cache
from pathlib import Path

from lightkeeper.provision import prepare
from lightkeeper.settings import parse

HERE = Path(__file__).parent
SCRATCH = Path(tempfile.mkdtemp(prefix="lightkeeper-applications-")).resolve()
atexit.register(shutil.rmtree, SCRATCH, ignore_errors=True)


@cache
def built(version="26.1.2"):
    """The application's thin jar, then the jars of Minestom."""
    table = {"version": version, "application": {"source": "app", "main": "game.Main"}}
    return prepare(parse(table, HERE, environment=os.environ)).server.compiler.class_path


def new_project():
    return Path(tempfile.mkdtemp(prefix="Zoë's game ", dir=SCRATCH))


def merge(target, jars, manifest):
    files = {}
    for jar in reversed(jars):
        with zipfile.ZipFile(jar) as archive:
            files |= {name: archive.read(name) for name in archive.namelist()}
    with zipfile.ZipFile(target, "w") as archive:
        for name, content in (files | {"META-INF/MANIFEST.MF": f"Manifest-Version: 1.0\r\n{manifest}\r\n"}).items():
            archive.writestr(name, content)


def toml(value):
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{key} = {toml(item)}" for key, item in value.items()) + " }"
    return f"[{', '.join(map(toml, value))}]" if isinstance(value, list) else json.dumps(value)


def running(project, **settings):
    """A session on a server of its own, with these settings."""
    file = project / "lightkeeper.toml"
    file.write_text("".join(f"{key} = {toml(value)}\n" for key, value in settings.items()), encoding="utf-8")
    # The settings are those beside the file that calls start().
    (project / "script.py").write_text("import lightkeeper\nblock = lightkeeper.start(fresh=True)\n")
    return runpy.run_path(str(project / "script.py"))["block"]


def thin(*args, **more):
    """The `application` setting for the thin jar."""
    return {"path": str(built()[0]), "main": "game.Main", "args": list(args), **more}
