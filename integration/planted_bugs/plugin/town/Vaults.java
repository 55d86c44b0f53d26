package town;

import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import net.minestom.server.entity.Player;
import net.minestom.server.inventory.Inventory;
import net.minestom.server.inventory.InventoryType;

/** /vault opens a player's private chest. */
final class Vaults {
    private final Map<UUID, Inventory> vaults = new ConcurrentHashMap<>();

    Vaults() {
        Commands.add("vault", (player, context) -> open(player));
    }

    private void open(Player player) {
        UUID owner = Bugs.on("vault-shared-by-all") ? new UUID(0, 0) : player.getUuid();
        Inventory vault = vaults.computeIfAbsent(owner, key -> new Inventory(InventoryType.CHEST_1_ROW, "Vault"));
        if (!vault.getItemStack(0).isAir() && Bugs.on("vault-opens-a-copy")) {
            Inventory copy = new Inventory(InventoryType.CHEST_1_ROW, "Vault");
            copy.copyContents(vault.getItemStacks());
            vault = copy;
        }
        player.openInventory(vault);
    }
}
