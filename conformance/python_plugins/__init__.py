"""Scenarios for Python plugins. They run unchanged on every backend, the fake included."""
