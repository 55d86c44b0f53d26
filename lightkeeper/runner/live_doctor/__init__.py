"""`lightkeeper doctor --live`: each group of abilities, tried once on the project's own server."""
