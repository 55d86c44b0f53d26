"""Plugins from Modrinth's v2 API."""

from pathlib import Path
from typing import Any

from lightkeeper.provision.http_errors import NotFoundError
from lightkeeper.provision.lockfile import LockFile, Pin
from lightkeeper.provision.progress import announce
from lightkeeper.provision.remote import Downloads, RemoteFile
from lightkeeper.settings import ModrinthPlugin, Settings
from lightkeeper.values.errors import ProvisionError

# Modrinth's loaders are separate tags. A server runs the plugins of those that it descends from.
_LOADERS = {"minestom": ("minestom",), "spigot": ("spigot", "bukkit")}
_ANY_BUKKIT = ("paper", "spigot", "bukkit")


def plugin_jar(plugin: ModrinthPlugin, downloads: Downloads, lock: LockFile) -> Path:
    file, url = lock.resolve(_request(plugin, downloads.settings), lambda: _ask(plugin, downloads), _decode)
    return downloads.fetch(file, [url])


def pinned_files(plugin: ModrinthPlugin, settings: Settings, lock: LockFile) -> list[RemoteFile]:
    pinned = lock.pinned(_request(plugin, settings), _decode)
    return [pinned[0]] if pinned else []


def _loaders(plugin: ModrinthPlugin, settings: Settings) -> tuple[str, ...]:
    return (plugin.loader,) if plugin.loader else _LOADERS.get(settings.server, _ANY_BUKKIT)


def _request(plugin: ModrinthPlugin, settings: Settings) -> str:
    return f"modrinth {plugin} {','.join(_loaders(plugin, settings))} {plugin.game_version or ''}".rstrip()


def _decode(pin: Pin) -> tuple[RemoteFile, str]:
    return RemoteFile(pin["name"], f"sha512:{pin['sha512']}"), str(pin["url"])


def _ask(plugin: ModrinthPlugin, downloads: Downloads) -> Pin:
    announce(f"resolving {plugin} on Modrinth")
    # The route for one version number answers with the oldest that has it, whatever its loader. So list them all.
    url = f"{downloads.settings.modrinth_url}/project/{plugin.modrinth}/version"
    try:
        with downloads.web.json(url, {"include_changelog": "false"}) as versions:
            version = _choose_version(plugin, _loaders(plugin, downloads.settings), versions)
            file = _choose_file(plugin, version["files"])
            pin = {
                "id": version["id"],
                "name": file["filename"],
                "url": file["url"],
                "sha512": file["hashes"]["sha512"],
            }
            _decode(pin)
            return pin
    except NotFoundError as error:
        raise ProvisionError(
            f"Modrinth has no public project {plugin.modrinth!r}. Use the last part of its page's address. {error}"
        ) from error


def _choose_version(plugin: ModrinthPlugin, loaders: tuple[str, ...], versions: list[Any]) -> Any:
    usable = [
        version
        for version in versions
        if set(loaders) & set(version["loaders"]) and plugin.game_version in (None, *version["game_versions"])
    ]
    matches = [version for version in usable if plugin.version in (version["version_number"], version["id"])]
    if not matches:
        wanted = " or ".join(loaders) + (f" on {plugin.game_version}" if plugin.game_version else "")
        newest = ", ".join(repr(version["version_number"]) for version in usable[:8]) or "none"
        raise ProvisionError(
            f"Modrinth has no version {plugin.version!r} of {plugin.modrinth} for {wanted}. The newest are: {newest}."
        )
    if len(matches) > 1:
        listed = "".join(f"\n  {each['id']}: {each['loaders']} on {each['game_versions']}" for each in matches)
        raise ProvisionError(
            f"Modrinth has {len(matches)} versions of {plugin}. Give an id as the version, or add loader:" + listed
        )
    return matches[0]


def _choose_file(plugin: ModrinthPlugin, files: list[Any]) -> Any:
    jars = [file for file in files if file["filename"].endswith(".jar") and file.get("file_type") in (None, "unknown")]
    primary = [file for file in jars if file["primary"]]
    untyped = [file for file in jars if file.get("file_type") is None]
    for candidates in (primary, jars, untyped):
        if len(candidates) == 1:
            return candidates[0]
    names = ", ".join(repr(file["filename"]) for file in files) or "none"
    raise ProvisionError(f"{plugin} has no one main jar on Modrinth (its files: {names}). List it by url and sha256.")
