"""The Minecraft protocol as a client speaks it, with no sockets and no threads. Start at `client.Client`."""
