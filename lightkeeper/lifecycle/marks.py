"""The decorators that mark a test or class, and the reading of their marks."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from os import PathLike, fspath
from typing import TypeVar, overload

from ..values.arguments import choice
from ..values.capability import Capability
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

    def __add__(self, inner: "Marks") -> "Marks":
        return Marks(
            self.fresh or inner.fresh,
            self.overlays + inner.overlays,
            self.capabilities | inner.capabilities,
            self.tags | inner.tags,
        )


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


def fresh_marks(overlay: str | PathLike[str] | None) -> Marks:
    return Marks(fresh=True, overlays=() if overlay is None else (fspath(overlay),))


def _marking(marks: Marks) -> Callable[[_Target], _Target]:
    def mark(target: _Target) -> _Target:
        setattr(target, _ATTRIBUTE, vars(target).get(_ATTRIBUTE, NO_MARKS) + marks)
        return target

    return mark


@overload
def fresh_server(target: _Target, /) -> _Target: ...
@overload
def fresh_server(*, overlay: str | PathLike[str] | None = None) -> Callable[[_Target], _Target]: ...
def fresh_server(target: _Target | None = None, /, *, overlay: str | PathLike[str] | None = None) -> object:
    """Give a test a new process in a new folder, with `overlay`, relative to the settings file, copied over it.

    On a class, each test gets its own, unless `setUpClass` uses the server: then the class's tests share that one.
    """
    mark = _marking(fresh_marks(overlay))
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
