"""Python plugins on a real server: the agent passes commands and events to them here, in the test process."""
