"""Describes, as plain data, what each setting and environment variable is read as."""

import dataclasses
import os
from pathlib import Path
from unittest import mock

from lightkeeper.settings import load


def read(file, **variables):
    """The settings in `file`, with paths written from its folder, so that they compare on any machine."""
    kept = {name: value for name, value in os.environ.items() if not name.startswith("LIGHTKEEPER_")}
    with mock.patch.dict(os.environ, kept | variables | {"LIGHTKEEPER_SETTINGS": str(file)}, clear=True):
        return _plain(load(), file.parent.resolve())


def _plain(value, root):
    if dataclasses.is_dataclass(value):
        return {field.name: _plain(getattr(value, field.name), root) for field in dataclasses.fields(value)}
    if isinstance(value, tuple):
        return [_plain(each, root) for each in value]
    return value.relative_to(root).as_posix() if isinstance(value, Path) else value
