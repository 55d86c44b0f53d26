"""The changes that are made to MCDReforged's classes, once, so that it can run inside a test process."""

import logging
import os
import sys
import zipimport
from collections.abc import Callable
from copy import deepcopy
from functools import cache, lru_cache
from importlib.machinery import SourceFileLoader
from typing import IO, Any
from unittest import mock

from mcdreforged.logging.logger import MCDReforgedLogger
from mcdreforged.logging.stream_handler import SyncStdoutStreamHandler
from mcdreforged.mcdr_server import MCDReforgedServer
from mcdreforged.mcdr_server_args import MCDReforgedServerArgs
from mcdreforged.plugin.installer.meta_holder import BackgroundMetaFetcher
from mcdreforged.plugin.type import multi_file_plugin
from mcdreforged.plugin.type.directory_plugin import LinkedDirectoryPlugin
from mcdreforged.plugin.type.packed_plugin import PackedPlugin
from mcdreforged.plugin.type.regular_plugin import RegularPlugin
from mcdreforged.utils import yaml_data_storage
from ruamel.yaml import YAML

from .folder import holds_only_tooling


def construct(log: Callable[[logging.LogRecord], None]) -> Any:
    """Return an `MCDReforgedServer` that has not started, and whose log goes to `log` alone."""
    _redirect_log(log)
    _tolerate_tests_beside_plugins()
    _import_plugins_anew()
    _compile_plugins_once()
    if sys.platform != "win32":  # It collects all garbage at each unload, so that Windows lets the file be deleted.
        PackedPlugin.release_file_occupation = lambda plugin: None  # type: ignore[method-assign]
    BackgroundMetaFetcher.start = lambda fetcher: None  # type: ignore[method-assign]
    for module in (multi_file_plugin, yaml_data_storage):
        vars(module)["YAML"] = _CachingYaml
    file_setter = "_set_file" if hasattr(MCDReforgedLogger, "_set_file") else "set_file"
    # The check would sleep for 20 s if MCDReforged is installed from source, and the log file would pin the folder.
    with (
        mock.patch.object(MCDReforgedServer, "_MCDReforgedServer__check_environment"),
        mock.patch.object(MCDReforgedLogger, file_setter),
    ):
        return MCDReforgedServer(MCDReforgedServerArgs())


def _redirect_log(log: Callable[[logging.LogRecord], None]) -> None:
    def call_handlers(logger: logging.Logger, record: logging.LogRecord) -> None:
        log(record)
        for handler in filter(None, logger.handlers):  # A plugin's own. The log file's is None on older versions.
            if not isinstance(handler, SyncStdoutStreamHandler) and record.levelno >= handler.level:
                handler.handle(record)

    MCDReforgedLogger.callHandlers = call_handlers  # type: ignore[method-assign,assignment]


def _compile_plugins_once() -> None:
    """Python saves no bytecode for a packed plugin, nor for any under PYTHONDONTWRITEBYTECODE."""
    load_entry_module = RegularPlugin._load_entry_instance
    compile_file = cache(SourceFileLoader("", "").source_to_code)
    from_archive = cache(vars(zipimport)["_compile_source"])

    def from_file(source: bytes, path: str, *more: Any, **options: Any) -> Any:
        """A single file is loaded through a link, but a traceback should name the user's own file."""
        return compile_file(source, os.path.realpath(path), *more, **options)

    def load_with_caches(plugin: Any) -> None:
        with (
            mock.patch.object(SourceFileLoader, "source_to_code", staticmethod(from_file)),
            mock.patch.object(zipimport, "_compile_source", from_archive),
            mock.patch("sys.dont_write_bytecode", True),  # Saved bytecode would get the link's path when it is read.
        ):
            load_entry_module(plugin)  # type: ignore[no-untyped-call]

    RegularPlugin._load_entry_instance = load_with_caches  # type: ignore[method-assign]


def _import_plugins_anew() -> None:
    """A test, or unittest's discovery, may have imported a plugin's package, and MCDReforged would take that copy."""
    import_entry_point = multi_file_plugin.MultiFilePlugin._import_entrypoint_module

    def import_anew(plugin: Any) -> Any:
        if plugin.get_id() in sys.modules:
            for name in list(filter(plugin.is_own_module, list(sys.modules))):
                del sys.modules[name]
        return import_entry_point(plugin)

    multi_file_plugin.MultiFilePlugin._import_entrypoint_module = import_anew  # type: ignore[method-assign,assignment]


def _tolerate_tests_beside_plugins() -> None:
    """MCDReforged refuses a plugin's folder that holds any other module, and a repository holds its tests."""
    name = "_check_dir_legality" if hasattr(LinkedDirectoryPlugin, "_check_dir_legality") else "_check_subdir_legality"
    check = getattr(LinkedDirectoryPlugin, name)

    def check_unless_tooling(plugin: Any) -> None:
        if not holds_only_tooling(plugin.target_plugin_path, plugin.get_id()):
            check(plugin)

    setattr(LinkedDirectoryPlugin, name, check_unless_tooling)


class _CachingYaml(YAML):
    """Parses each text once. Every test loads its plugins anew, and their translations would be most of its time."""

    def load(self, stream: IO[Any]) -> Any:  # type: ignore[override]
        return deepcopy(_parse(tuple(self.typ), stream.read()))


@lru_cache(maxsize=256)
def _parse(kind: tuple[str, ...], text: str | bytes) -> Any:
    return YAML(typ=list(kind)).load(text)
