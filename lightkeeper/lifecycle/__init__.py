"""A run, its servers and the scopes of its tests. docs/architecture.md describes their lifetimes. Nothing is public.

Only `unittest_classes`, `nesting`, `pytest_scopes` and `examples` know a test framework. A module that sets
`__unittest` has its frames left out of tracebacks.
"""
