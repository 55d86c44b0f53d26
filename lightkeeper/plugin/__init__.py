"""What Python plugin code is written against. A plugin is a callable that takes a `Platform`."""

from lightkeeper.values.lazy import exports_from_stub

__all__, __getattr__, __dir__ = exports_from_stub(__name__, __file__)
