"""Runs MCDReforged plugins in the real MCDReforged, around a server of any backend. See docs/architecture.md."""
