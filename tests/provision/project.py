"""A throwaway project with its own cache and its own download services."""

import contextlib
import functools
import hashlib
import io
import os
import tempfile
import time
import unittest
import zipfile
from pathlib import Path
from unittest import mock

from lightkeeper.provision import jdk
from lightkeeper.provision.cache import Cache
from lightkeeper.provision.lockfile import LockFile
from lightkeeper.provision.remote import Downloads
from lightkeeper.settings import parse
from tests.provision.services import Service

RUNNABLE = "META-INF/services/java.lang.Runnable"


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in files.items():
            archive.writestr(name if isinstance(name, zipfile.ZipInfo) else zipfile.ZipInfo(name), content)
    return buffer.getvalue()


def bukkit_plugin(name="Shop"):
    return zipped({"plugin.yml": f"name: {name}\nmain: shop.Shop\n"})


def sha256(content):
    return hashlib.sha256(content).hexdigest()


def contents(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@functools.cache
def real_jdk():
    """The default server's JDK, which is downloaded into the usual cache if the machine has none."""
    settings = parse({}, Path.cwd(), environment=os.environ)
    return jdk.obtain(jdk.JavaRange(25), Downloads(settings, Cache(settings)))


class ProjectTest(unittest.TestCase):
    project_name = "project"

    def setUp(self):
        self.temporary = Path(self.enterContext(tempfile.TemporaryDirectory())).resolve()
        self.root = self.temporary / self.project_name
        self.root.mkdir()
        self.cache_root = self.temporary / "cache"
        self.service = self.enterContext(Service())
        self.stderr = self.enterContext(contextlib.redirect_stderr(io.StringIO()))
        self.slept = self.enterContext(mock.patch("urllib3.util.retry.time", wraps=time)).sleep
        self.slept.side_effect = lambda seconds: None

    def table(self, **table):
        url = self.service.url
        local = {"paper_url": f"{url}/v3", "spigot_url": url, "modrinth_url": f"{url}/v2", "adoptium_url": f"{url}/v3"}
        return local | {"maven_repositories": [f"{url}/maven"], "cache_directory": str(self.cache_root)} | table

    def settings(self, **table):
        return parse(self.table(**table), self.root)

    def downloads(self, **table):
        settings = self.settings(**table)
        return Downloads(settings, Cache(settings))

    def clients(self, *, update=False, **table):
        """The downloads and the lock file, as a new run would have them."""
        downloads = self.downloads(**table)
        return downloads, LockFile(downloads.settings, downloads.cache, update=update)

    def write(self, name, content=""):
        file = self.root / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content.encode() if isinstance(content, str) else content)
        return file

    def entries(self, section):
        return sorted((self.cache_root / section).glob("*"))
