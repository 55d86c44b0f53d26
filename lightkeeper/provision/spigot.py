"""Spigot's server jar, which may not be distributed, and so is built here by Spigot's BuildTools."""

import os
import shutil
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit

from lightkeeper.provision import tools
from lightkeeper.provision.cache import key_of
from lightkeeper.provision.files import is_file_name
from lightkeeper.provision.http_errors import NotFoundError
from lightkeeper.provision.jdk import JavaRange, Jdk
from lightkeeper.provision.lockfile import LockFile, Pin
from lightkeeper.provision.progress import announce
from lightkeeper.provision.remote import Downloads
from lightkeeper.values.errors import ProvisionError

_REFUSED_IN_PATH = "'#~()"
_CLASS_FILE_OFFSET = 44
_JAR = "spigot.jar"


@dataclass(frozen=True)
class SpigotBuild:
    build: str
    java: JavaRange
    commits: tuple[tuple[str, str], ...]

    @classmethod
    def decode(cls, pin: Pin) -> "SpigotBuild":
        if not is_file_name(pin["build"]) or pin["build"].startswith("-"):
            raise ValueError(f"{pin['build']!r} is not a build")
        oldest, newest = map(int, pin["java"])
        return cls(pin["build"], JavaRange(oldest, newest), tuple(sorted(pin["commits"].items())))

    def is_cached(self, downloads: Downloads) -> bool:
        return downloads.cache.find("spigot", key_of(self.commits)) is not None

    def jar(self, jdk: Jdk, downloads: Downloads) -> Path:
        return downloads.cache.entry("spigot", key_of(self.commits), lambda to: self._make(jdk, downloads, to)) / _JAR

    def _make(self, jdk: Jdk, downloads: Downloads, draft: Path) -> None:
        find_git()
        temporary = build_directory()
        build_tools = _build_tools(downloads)
        announce(f"building Spigot {self.build} with BuildTools, which takes several minutes, once")
        with tempfile.TemporaryDirectory(prefix="buildtools-", dir=temporary, ignore_cleanup_errors=True) as folder:
            command = [str(jdk.java), "-Xmx2G", "-jar", str(build_tools), "--nogui", "--rev", self.build]
            command += ["--output-dir", str(draft), "--final-name", _JAR]
            timeout = downloads.settings.build_timeout
            tools.run(command, what="BuildTools", cwd=Path(folder), timeout=timeout, env=_environment_with_proxy())
        if not (draft / _JAR).is_file():
            raise ProvisionError("BuildTools reported success but wrote no server jar. Build one, and set `jar` to it.")


def _environment_with_proxy() -> dict[str, str]:
    """Java does not read HTTPS_PROXY. Options in this variable also reach the Maven that BuildTools starts."""
    from urllib.request import getproxies

    proxies, options = getproxies(), []
    for scheme in ("http", "https"):
        if url := proxies.get(scheme):
            proxy = urlsplit(url if "://" in url else f"http://{url}")
            options += [f"-D{scheme}.proxyHost={proxy.hostname}", f"-D{scheme}.proxyPort={proxy.port or 80}"]
    if not options:
        return dict(os.environ)
    if direct := [name.lstrip("*.") for name in proxies.get("no", "").replace(",", " ").split()]:
        options.append("-Dhttp.nonProxyHosts=" + "|".join(f"{name}|*.{name}" if name else "*" for name in direct))
    options.append("-Daether.connector.http.useSystemProperties=true")
    # The user's own options come last, and so win.
    return {**os.environ, "JAVA_TOOL_OPTIONS": " ".join([*options, os.environ.get("JAVA_TOOL_OPTIONS", "")]).strip()}


def find_git() -> str:
    """Which git BuildTools will use. Raises ProvisionError if it would have none."""
    if git := shutil.which("git"):
        return git
    if sys.platform == "win32":
        return "BuildTools downloads its own"
    raise ProvisionError("Spigot's BuildTools needs git, which is not on the PATH. Install git.")


def build_directory() -> Path:
    """The system's temporary folder, whose path BuildTools must accept. The cache's often has the user's name in it."""
    folder = Path(tempfile.gettempdir()).resolve()
    if refused := [character for character in _REFUSED_IN_PATH if character in str(folder)]:
        raise ProvisionError(
            f"Spigot's BuildTools does not run in {folder}, because that path has {' and '.join(refused)} in it. "
            "Set the environment variable TMPDIR to an existing folder with a plainer path, such as C:\\Temp."
        )
    return folder


def request(version: str) -> str:
    return f"spigot {version}"


def resolve(version: str, downloads: Downloads, lock: LockFile) -> SpigotBuild:
    return lock.resolve(request(version), lambda: _ask(version, downloads), SpigotBuild.decode)


def _ask(version: str, downloads: Downloads) -> Pin:
    try:
        with downloads.web.json(f"{downloads.settings.spigot_url}/versions/{version}.json") as reply:
            java = [number - _CLASS_FILE_OFFSET for number in reply.get("javaVersions", (51, 52))]
            pin = {"build": reply["name"], "java": java, "commits": reply["refs"]}
            SpigotBuild.decode(pin)
            return pin
    except NotFoundError as error:
        raise ProvisionError(f"Spigot has no version {version}. Correct the version setting. {error}") from error


def _build_tools(downloads: Downloads) -> Path:
    """The newest BuildTools. It has no published checksum, so it is cached by its build number."""
    job = f"{downloads.settings.spigot_url}/jenkins/job/BuildTools"
    with downloads.web.json(f"{job}/lastSuccessfulBuild/api/json") as reply:
        url = f"{job}/{int(reply['number'])}/artifact/target/BuildTools.jar"
    name = "BuildTools.jar"
    return downloads.cache.entry("downloads", key_of(url), lambda draft: downloads.web.save(url, draft / name)) / name
