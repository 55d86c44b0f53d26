"""Test Minecraft server plugins from Python. `__init__.pyi` lists the public names."""

from .values.lazy import exports_from_stub

__all__, __getattr__, __dir__ = exports_from_stub(__name__, __file__)
