"""The gateway on a real server: its process, its agent, the bots, and the barrier between them."""
