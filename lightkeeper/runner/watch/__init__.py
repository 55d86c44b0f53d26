"""`lightkeeper test --watch`."""
