"""Strict doubles for Python plugin code. A double records or refuses; it never just agrees with the code."""

from lightkeeper.values.lazy import exports_from_stub

__all__, __getattr__, __dir__ = exports_from_stub(__name__, __file__)
