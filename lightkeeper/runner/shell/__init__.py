"""`lightkeeper shell`."""
