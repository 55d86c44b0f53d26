"""Finding a JDK of the right version without running any, or downloading one."""

import glob
import os
import platform
import re
import shutil
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from lightkeeper.provision import archives
from lightkeeper.provision.cache import Cache, key_of
from lightkeeper.provision.progress import announce
from lightkeeper.provision.remote import Downloads, RemoteFile, verify
from lightkeeper.settings import Settings
from lightkeeper.values.errors import ProvisionError

AGENT_JAVA = 17
_LONG_TERM = (17, 21, 25)
_EXE = ".exe" if sys.platform == "win32" else ""
# Globs of the folders whose children are JDKs. A relative one starts in the home folder.
_USUAL_PLACES = (
    "/usr/lib/jvm",
    "/usr/java",
    "/opt/java",
    "/Library/Java/JavaVirtualMachines",
    "/opt/homebrew/opt/openjdk*/libexec",
    "/usr/local/opt/openjdk*/libexec",
    "/home/linuxbrew/.linuxbrew/opt/openjdk*",
    "Library/Java/JavaVirtualMachines",
    ".jdks",
    ".gradle/jdks",
    ".sdkman/candidates/java",
    "scoop/apps/*jdk*",
    "C:/Program Files/Amazon Corretto",
    "C:/Program Files/Eclipse Adoptium",
    "C:/Program Files/Java",
    "C:/Program Files/Microsoft",
    "C:/Program Files/Zulu",
)


@dataclass(frozen=True)
class Jdk:
    home: Path
    major: int
    version: str

    @property
    def java(self) -> Path:
        return self.home / "bin" / f"java{_EXE}"

    @property
    def javac(self) -> Path:
        return self.home / "bin" / f"javac{_EXE}"


@dataclass(frozen=True)
class JavaRange:
    """The versions of Java that a server runs on."""

    oldest: int
    newest: int | None = None

    @property
    def release(self) -> int:
        """The oldest that the agent runs on too. Everything is compiled for it."""
        return max(self.oldest, AGENT_JAVA)

    def admits(self, major: int) -> bool:
        return self.release <= major <= (self.newest or major)

    def __str__(self) -> str:
        return f"JDK {self.release} to {self.newest}" if self.newest else f"JDK {self.release} or newer"


def jdk_at(folder: Path) -> Jdk | None:
    """The JDK in `folder`, going by its `release` file. A JRE, which has no javac, does not count."""
    for home in (folder, folder / "Contents" / "Home"):
        try:
            release = (home / "release").read_text(errors="replace")
        except OSError:
            continue
        if found := re.search(r'^JAVA_VERSION="((?:1\.)?(\d+)[^"]*)"', release, re.MULTILINE):
            runtime = re.search(r'^JAVA_RUNTIME_VERSION="([^"]+)"', release, re.MULTILINE)
            jdk = Jdk(home.resolve(), int(found[2]), (runtime or found)[1])
            if jdk.java.is_file() and jdk.javac.is_file():
                return jdk
    return None


def find(wanted: JavaRange, settings: Settings, cache: Cache) -> Jdk | None:
    """The `java_home` setting, else the oldest installed JDK that will do, else one downloaded earlier."""
    if not wanted.admits(wanted.release):
        raise ProvisionError(
            f"this server needs Java {wanted.newest} or older, and the agent needs {AGENT_JAVA}. Use a newer version."
        )
    if settings.java_home:
        jdk = jdk_at(settings.java_home)
        if jdk is None or not wanted.admits(jdk.major):
            actual = f"JDK {jdk.major}" if jdk else "not a JDK (it needs bin/javac and a release file)"
            raise ProvisionError(
                f"java_home is {settings.java_home}, which is {actual}, but the server needs {wanted}. "
                "Correct java_home, or remove it to have one found."
            )
        return jdk
    # The oldest is the one that the server was made for. Paper refuses an early-access build.
    fitting = [
        jdk for jdk in map(jdk_at, _candidates()) if jdk and wanted.admits(jdk.major) and "-ea" not in jdk.version
    ]
    if fitting:
        return min(fitting, key=lambda jdk: jdk.major)
    folder = cache.find("jdks", key_of(_adoptium_build(wanted)))
    return _unpacked_jdk(folder) if folder else None


def obtain(wanted: JavaRange, downloads: Downloads) -> Jdk:
    """As `find`, and failing that a Temurin JDK from Adoptium."""
    if jdk := find(wanted, downloads.settings, downloads.cache):
        return jdk
    check_may_download(wanted, downloads.settings)
    build = _adoptium_build(wanted)
    return _unpacked_jdk(
        downloads.cache.entry("jdks", key_of(build), lambda draft: _download(*build, downloads, draft))
    )


def check_may_download(wanted: JavaRange, settings: Settings) -> None:
    if not settings.download_jdk:
        raise ProvisionError(f"the server needs {wanted}, and download_jdk is off. Install one, or set java_home.")


def _candidates() -> Iterator[Path]:
    # GitHub's runners name each of their JDKs in a variable such as JAVA_HOME_21_X64.
    yield from (Path(value) for name, value in sorted(os.environ.items()) if name.startswith("JAVA_HOME") and value)
    if javac := shutil.which("javac"):
        yield Path(javac).resolve().parent.parent
    home = Path(os.path.expanduser("~"))  # noqa: PTH111 - Path.home() raises for a user who has no home folder.
    for place in _USUAL_PLACES:
        yield from sorted(home / found for found in glob.glob(f"{place}/*", root_dir=home))  # noqa: PTH207


def _adoptium_build(wanted: JavaRange) -> tuple[int, str, str]:
    major = next(filter(wanted.admits, _LONG_TERM), wanted.release)
    system = {"darwin": "mac", "win32": "windows"}.get(sys.platform, sys.platform)
    machine = platform.machine().lower()
    return (
        major,
        "alpine-linux" if Path("/etc/alpine-release").exists() else system,
        {"amd64": "x64", "x86_64": "x64", "arm64": "aarch64"}.get(machine, machine),
    )


def _download(major: int, system: str, architecture: str, downloads: Downloads, draft: Path) -> None:
    announce(f"no JDK {major} was found, so Temurin {major} is being downloaded")
    # Windows on ARM runs x64 programs, and some versions of Temurin have no other build for it.
    architectures = (architecture, "x64") if (system, architecture) == ("windows", "aarch64") else (architecture,)
    try:
        file, url = _ask_adoptium(major, system, architectures, downloads)
        archive = draft / file.name
        downloads.web.save(url, archive)
        verify(archive, file.checksum, url)
        archives.unpack(archive, draft)
        archive.unlink()
        _unpacked_jdk(draft)
    except ProvisionError as error:
        raise ProvisionError(f"JDK {major} is needed: {error}\nYou can also install it, or set java_home.") from error


def _ask_adoptium(
    major: int, system: str, architectures: tuple[str, ...], downloads: Downloads
) -> tuple[RemoteFile, str]:
    """The archive for the first of `architectures` that has one, and its address."""
    for architecture in architectures:
        query = {"os": system, "architecture": architecture, "image_type": "jdk", "vendor": "eclipse"}
        with downloads.web.json(f"{downloads.settings.adoptium_url}/assets/latest/{major}/hotspot", query) as assets:
            if assets:
                package = assets[0]["binary"]["package"]
                url = package["link"]
                sha256 = package["checksum"] or downloads.web.text(f"{url}.sha256.txt").split()[0]
                return RemoteFile(package["name"], f"sha256:{sha256}"), url
    raise ProvisionError(f"Adoptium has none for {system} on {' or '.join(architectures)}.")


def _unpacked_jdk(folder: Path) -> Jdk:
    for jdk in filter(None, map(jdk_at, folder.iterdir())):
        return jdk
    raise ProvisionError("the downloaded archive holds no JDK.")
