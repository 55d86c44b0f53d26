"""The types of menu, under the game's own names."""

MENU_SIZES = {f"generic_9x{rows}": 9 * rows for rows in range(1, 7)} | {
    "generic_3x3": 9, "crafter_3x3": 9, "anvil": 3, "beacon": 1, "blast_furnace": 3, "brewing_stand": 5, "crafting": 10,
    "enchantment": 2, "furnace": 3, "grindstone": 3, "hopper": 5, "lectern": 1, "loom": 4, "merchant": 3,
    "shulker_box": 27, "smithing": 4, "smoker": 3, "cartography_table": 3, "stonecutter": 2,
}  # fmt: skip
"""The slots above the player's own in each type that packets give by number, in the order of those numbers."""

HORSE = "horse"
OWN_SCREEN = "inventory"
"""The player's own inventory screen."""

MENU_TYPES = (*MENU_SIZES, HORSE, OWN_SCREEN)
