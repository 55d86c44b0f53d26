"""The adapters that run outside the test process."""
