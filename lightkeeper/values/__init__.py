"""Frozen snapshots and their matching rules. Nothing here does I/O."""
