"""Suites that hold an implementation to its contract. Each returns one line per broken clause, and never raises."""

from lightkeeper.values.lazy import exports_from_stub

__all__, __getattr__, __dir__ = exports_from_stub(__name__, __file__)
