"""The `lightkeeper` command: running tests, reporting them, and preparing servers."""
