package mine;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import net.minestom.server.MinecraftServer;
import net.minestom.server.command.builder.Command;
import net.minestom.server.command.builder.CommandExecutor;
import net.minestom.server.command.builder.arguments.Argument;
import net.minestom.server.command.builder.arguments.ArgumentType;
import net.minestom.server.entity.Player;
import net.minestom.server.event.inventory.InventoryPreClickEvent;
import net.minestom.server.inventory.Inventory;
import net.minestom.server.inventory.InventoryType;
import net.minestom.server.inventory.click.Click;
import net.minestom.server.item.ItemStack;
import net.minestom.server.item.Material;

/**
 * A hang, a crash, an error on another thread and an icon with no name. With -Dmine.mended=true it has none of them.
 * /flood and its alias always crash, and are there to be excluded.
 */
public final class Mine implements Runnable {
    private static final boolean MENDED = Boolean.getBoolean("mine.mended");

    @Override
    public void run() {
        add(
                "dig",
                (sender, context) -> dig(context.get("depth")),
                ArgumentType.Integer("depth").between(0, 7));
        add("blast", (sender, context) -> {
            if (!MENDED) Runtime.getRuntime().halt(3);
        });
        Command flood = new Command("flood", "drown");
        flood.setDefaultExecutor((sender, context) -> Runtime.getRuntime().halt(4));
        MinecraftServer.getCommandManager().register(flood);
        add("survey", (sender, context) -> CompletableFuture.runAsync(Mine::survey));
        add("ores", (sender, context) -> {
            Inventory menu = new Inventory(InventoryType.HOPPER, "Ores");
            menu.setItemStack(0, ItemStack.of(Material.COAL));
            ((Player) sender).openInventory(menu);
        });
        MinecraftServer.getGlobalEventHandler().addListener(InventoryPreClickEvent.class, event -> {
            if (event.getClick() instanceof Click.LeftShift && !MENDED) return;
            event.setCancelled(true);
            if (event.getSlot() == 0) event.getPlayer().getInventory().addItemStack(ItemStack.of(Material.COAL));
        });
    }

    private static void dig(int depth) {
        while (depth == 7 && !MENDED) LockSupport.park();
    }

    private static void survey() {
        LockSupport.parkNanos(20_000_000);
        if (!MENDED) MinecraftServer.getExceptionManager().handleException(new IllegalStateException("no map"));
    }

    private static void add(String name, CommandExecutor executor, Argument<?>... arguments) {
        Command command = new Command(name);
        command.addSyntax(executor, arguments);
        MinecraftServer.getCommandManager().register(command);
    }
}
