"""MCDReforged plugins, and the Python plugins that are deployed on it, around any backend."""
