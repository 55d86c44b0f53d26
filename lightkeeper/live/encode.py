"""Values as the arguments of the agent's operations."""

from ..values.items import Item
from ..values.players import BotSpec
from .protocol.bots import JoiningBot
from .protocol.items import NewItem


def item(stack: Item) -> NewItem:
    return {
        "material_key": stack.material_key,
        "amount": stack.amount or 1,
        "display_name": stack.display_name,
        "lore": None if stack.lore is None else list(stack.lore),
        "damage": stack.damage,
        "enchantments": None if stack.enchantments is None else dict(stack.enchantments),
        "data": None if stack.data is None else dict(stack.data),
        "custom_model_data": stack.custom_model_data,
        "glint": stack.glint,
        "skull_owner": stack.skull_owner,
        "potion": stack.potion,
    }


def joining_bot(spec: BotSpec) -> JoiningBot:
    return {
        "name": spec.name,
        "login": spec.login,
        "op": spec.op,
        "world": spec.world,
        "at": spec.at,
        "permissions": list(spec.permissions),
        "health": spec.health,
        "vulnerable": spec.vulnerable,
    }
