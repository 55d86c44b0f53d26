"""The context manager behind `lightkeeper.start`."""

from types import TracebackType

from ..handles.session import Session
from . import seeds
from .marks import Marks
from .origin import Origin
from .trial import Plugin, Trial

__unittest = True


class Block:
    def __init__(self, origin: Origin, name: str, marks: Marks, plugins: list[Plugin]) -> None:
        self._origin = origin
        self._name = name
        self._marks = marks
        self._plugins = plugins

    def __enter__(self) -> Session:
        stem, settings = self._origin.stem, self._origin.settings
        self._trial = Trial(stem, stem or "start", self._name, settings, self._marks, seeds.choose(settings.seed))
        try:
            self._trial.begin(self._plugins)
            return self._trial.session()
        except BaseException as error:
            self.__exit__(type(error), error, error.__traceback__)
            raise

    def __exit__(self, kind: object, error: BaseException | None, trace: TracebackType | None) -> None:
        self._trial.__exit__(kind, error, trace)
        self._trial.finish()
