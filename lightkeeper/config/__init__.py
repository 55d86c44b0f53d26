"""Changing single keys in the YAML, JSON, TOML and properties files of a server's folder."""

from .files import DefaultFiles, apply

__all__ = ["DefaultFiles", "apply"]
