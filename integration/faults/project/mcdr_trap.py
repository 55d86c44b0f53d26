"""Its command starts a thread that queries RCON for ever, and then hangs."""

import threading
import time

import psutil
import stuck
from mcdreforged.api.command import Literal

PLUGIN_METADATA = {"id": "mcdr_trap", "version": "1.0.0"}


def on_load(server, previous):
    def query():
        while True:
            server.rcon_query("list")
            time.sleep(0.01)

    def hang():
        assert "There are" in server.rcon_query("list")
        threading.Thread(target=query).start()
        stuck.hang(next(child.pid for child in psutil.Process().children() if "Host" in " ".join(child.cmdline())))

    server.register_command(Literal("!!hang").runs(hang))
