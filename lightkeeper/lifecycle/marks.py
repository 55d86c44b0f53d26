"""The decorators that mark a test or class, and the reading of their marks."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from os import PathLike, fspath
from typing import TypeVar, overload

from ..settings import Settings
from ..values.arguments import choice
from ..values.capability import Capability
from ..values.changes import AddedPlugin, ConfigChange, ConfigTable, PluginChange, config_changes, plugin_change
from ..values.errors import InvalidArgumentError

_Target = TypeVar("_Target", bound=Callable[..., object])
_ATTRIBUTE = "_lightkeeper_marks"
_TAG = re.compile(r"\w+(?:[-.]\w+)*")
_TAG_IN_TEXT = re.compile(rf"(?<![^\s(\[,;])#({_TAG.pattern})")


@dataclass(frozen=True)
class Marks:
    fresh: bool = False
    overlays: tuple[str, ...] = ()
    capabilities: frozenset[Capability] = frozenset()
    tags: frozenset[str] = frozenset()
    config: tuple[ConfigChange, ...] = ()
    plugin_changes: tuple[PluginChange, ...] = ()

    def __add__(self, inner: "Marks") -> "Marks":
        return Marks(
            self.fresh or inner.fresh,
            self.overlays + inner.overlays,
            self.capabilities | inner.capabilities,
            self.tags | inner.tags,
            self.config + inner.config,
            self.plugin_changes + inner.plugin_changes,
        )

    def applied_to(self, settings: Settings) -> Settings:
        """The settings of the fresh server that these marks ask for."""
        return replace(settings, config=settings.config + self.config, plugin_changes=self.plugin_changes)


NO_MARKS = Marks()


def marks_of(target: object) -> Marks:
    """The marks of a method, or those of a class and its bases, outermost first."""
    if isinstance(target, type):
        return sum((vars(base)[_ATTRIBUTE] for base in target.__mro__[::-1] if _ATTRIBUTE in vars(base)), NO_MARKS)
    return getattr(target, _ATTRIBUTE, NO_MARKS)


def tags_of(target: object) -> frozenset[str]:
    """The tags from `@tags` and from docstrings, of a method or of a class and its bases."""
    documented = target.__mro__ if isinstance(target, type) else (target,)
    return marks_of(target).tags.union(*(_TAG_IN_TEXT.findall(each.__doc__ or "") for each in documented))


def server_marks(
    fresh: bool = False,
    overlay: str | PathLike[str] | None = None,
    config: ConfigTable | None = None,
    add_plugins: Sequence[AddedPlugin] = (),
    without_plugins: Sequence[str] = (),
) -> Marks:
    """Any option of `fresh_server` asks for a fresh server, as `fresh` does."""
    overlays = () if overlay is None else (fspath(overlay),)
    keys = () if config is None else config_changes(config)
    change = plugin_change(add_plugins, without_plugins)
    changes = (change,) if change else ()
    return Marks(bool(fresh or overlays or keys or changes), overlays, config=keys, plugin_changes=changes)


def _marking(marks: Marks) -> Callable[[_Target], _Target]:
    def mark(target: _Target) -> _Target:
        setattr(target, _ATTRIBUTE, vars(target).get(_ATTRIBUTE, NO_MARKS) + marks)
        return target

    return mark


@overload
def fresh_server(target: _Target, /) -> _Target: ...
@overload
def fresh_server(
    *,
    overlay: str | PathLike[str] | None = None,
    config: ConfigTable | None = None,
    add_plugins: Sequence[AddedPlugin] = (),
    without_plugins: Sequence[str] = (),
) -> Callable[[_Target], _Target]: ...
def fresh_server(
    target: _Target | None = None,
    /,
    *,
    overlay: str | PathLike[str] | None = None,
    config: ConfigTable | None = None,
    add_plugins: Sequence[AddedPlugin] = (),
    without_plugins: Sequence[str] = (),
) -> object:
    """Give a test a new process in a new folder. Paths in the options are relative to the settings file.

    `overlay` is a folder to copy over it. `config` changes keys, as `{"plugins/Shop/config.yml": {"start": 100}}`.
    `without_plugins` names Java plugins to leave out, and `add_plugins` has the paths of jars or sources to add.

    On a class, each test gets its own, unless `setUpClass` uses the server: then the class's tests share that one.
    """
    mark = _marking(server_marks(True, overlay, config, add_plugins, without_plugins))
    if target is None:
        return mark
    if not callable(target):
        raise InvalidArgumentError(f"@fresh_server takes its folder by name: write @fresh_server(overlay={target!r})")
    return mark(target)


def requires(*capabilities: Capability | str) -> Callable[[_Target], _Target]:
    """Skip a test or class, with the reason, on a backend that lacks any of these capabilities."""
    if not capabilities or callable(capabilities[0]):
        raise InvalidArgumentError("@requires needs a capability, as in @requires(Capability.MENUS)")
    return _marking(Marks(capabilities=frozenset(choice(Capability, each, "a capability") for each in capabilities)))


def tags(*names: str) -> Callable[[_Target], _Target]:
    """Label a test or class for `lightkeeper test --tag` and `--no-tag`. `#name` in a docstring does the same."""
    if not names or callable(names[0]):
        raise InvalidArgumentError('@tags needs a name, as in @tags("slow")')
    for name in names:
        if not isinstance(name, str) or not _TAG.fullmatch(name.removeprefix("#")):
            raise InvalidArgumentError(f'a tag is one word, as in @tags("slow", "shop-menu"), not {name!r}')
    return _marking(Marks(tags=frozenset(name.removeprefix("#") for name in names)))
