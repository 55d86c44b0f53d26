"""A folder plugin that backs the world up: threads, a reply to wait for, a restart, settings and translations."""

import shutil
import threading

from mcdreforged.api.all import Literal, RAction, RColor, RText, Serializable, new_thread

saved = threading.Event()
unloaded = threading.Event()


class Config(Serializable):
    keyword: str = ""
    copies: int = 1


config = Config()


@new_thread("vault save")
def save(source):
    server = source.get_server()
    saved.clear()
    server.execute("save-all flush")
    saved.wait()
    if not unloaded.is_set():
        shutil.copytree("server/world", "backup", dirs_exist_ok=True)
        done = RText(server.rtr("vault.saved", config.copies).to_plain_text(), RColor.gold)
        source.reply(done.c(RAction.suggest_command, "!!vault restore"))


@new_thread("vault restore")
def restore(source):
    server = source.get_server()
    server.stop()
    server.wait_until_stop()
    shutil.rmtree("server/world")
    shutil.copytree("backup", "server/world")
    server.start()


def on_load(server, previous):
    global config
    config = server.load_config_simple(target_class=Config)
    server.register_command(
        Literal("!!vault")
        .then(Literal("save").runs(save))
        .then(Literal("restore").requires(lambda source: source.has_permission(3)).runs(restore))
        .then(Literal("word").runs(lambda source: source.reply(server.rtr("vault.saved", 0))))
    )


def on_info(server, info):
    if not info.is_user and info.content == config.keyword:
        saved.set()


def on_unload(server):
    unloaded.set()
    saved.set()
