"""Strict, recording fakes, and conformance suites that return violations."""
