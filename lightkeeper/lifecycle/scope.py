"""A stretch of a run, a class or a test, whose bots, captures and worlds end with it."""

import random
from functools import cached_property

from ..handles.session import Session
from ..settings import Settings
from . import seeds
from .marks import Marks
from .servers import Instance, Slot, shared_slot

__unittest = True

open_scopes: list["Scope"] = []
"""Outermost first. The facets of a test case lead to the last one."""


class Scope:
    """It takes a server on first need. `name` is the same in every run and under every runner."""

    def __init__(self, name: str, settings: Settings, marks: Marks, seed: int, slot: Slot | None = None) -> None:
        """With `slot`, the server belongs to an enclosing scope."""
        self.settings = settings
        self.marks = marks
        self.instance: Instance | None = None
        self._borrowed = slot
        self._owns_server = marks.fresh and slot is None
        self._name_seed = seeds.sow(seed, name)
        open_scopes.append(self)

    @cached_property
    def slot(self) -> Slot:
        if self._owns_server:
            return Slot(self.settings, self.marks.overlays)
        return self._borrowed or shared_slot(self.settings)

    def session(self) -> Session:
        if self.instance is None or self.instance.closed:
            instance = self.slot.acquire()
            instance.session.open_scope()
            instance.session.reseed(self._name_seed)
            instance.session.activate()
            self.instance = instance
            self._attached(instance)
        return self.instance.session

    def _attached(self, instance: Instance) -> None:
        """Called once this scope has a server."""

    def set_seed(self, seed: int) -> None:
        random.seed(seed)
        self._name_seed = seed
        if self.instance:
            self.instance.session.reseed(seed)

    def reason_to_skip(self) -> str | None:
        if self.settings.skip:
            return "the setting skip is on"
        if not self.marks.capabilities:
            return None
        # Any server of these settings will do, even a closed one, and asking spares a fresh test its boot.
        shared = shared_slot(self.settings)
        gateway = (shared.instance or shared.acquire()).gateway
        lacking = ", ".join(
            f"Capability.{each.name}" for each in sorted(self.marks.capabilities - gateway.capabilities)
        )
        return f"the {gateway.kind} backend lacks {lacking}" if lacking else None

    def tidy(self) -> None:
        """Remove what was made in this scope, and its rules for errors."""
        if self.instance and not self.instance.closed:
            self.instance.session.close_scope()

    def leave(self) -> None:
        """Stop being the current scope, and close a server of its own."""
        open_scopes.remove(self)
        if self.instance:
            self.instance.session.deactivate()
        if self._owns_server:
            self.slot.close()
