package bench;

import java.util.function.IntConsumer;
import net.kyori.adventure.text.Component;
import net.minestom.server.MinecraftServer;
import net.minestom.server.command.builder.Command;
import net.minestom.server.command.builder.arguments.ArgumentType;
import net.minestom.server.coordinate.Pos;
import net.minestom.server.entity.Entity;
import net.minestom.server.entity.EntityType;
import net.minestom.server.entity.Player;
import net.minestom.server.event.Event;
import net.minestom.server.event.EventDispatcher;
import net.minestom.server.event.inventory.InventoryPreClickEvent;
import net.minestom.server.inventory.Inventory;
import net.minestom.server.inventory.InventoryType;
import net.minestom.server.item.ItemStack;
import net.minestom.server.item.Material;
import org.slf4j.LoggerFactory;

/** The standard test's shop, open to the peer's players too, and commands that make any amount of load. */
public final class Bench implements Runnable {
    public record Counted(int number) implements Event {}

    @Override
    public void run() {
        Inventory menu = new Inventory(InventoryType.CHEST_1_ROW, "Shop");
        menu.addItemStack(ItemStack.of(Material.DIAMOND_SWORD).withCustomName(Component.text("Sword")));
        Command shop = new Command("shop");
        shop.setDefaultExecutor((sender, context) -> ((Player) sender).openInventory(menu));
        Command hello = new Command("hello");
        hello.setDefaultExecutor((sender, context) -> sender.sendMessage("Hello"));
        MinecraftServer.getCommandManager().register(shop, hello);
        MinecraftServer.getGlobalEventHandler().addListener(InventoryPreClickEvent.class, event -> {
            event.setCancelled(true);
            event.getPlayer().sendMessage("Bought a sword");
        });
        repeat("events", number -> EventDispatcher.call(new Counted(number)));
        repeat("lines", number -> LoggerFactory.getLogger(Bench.class).info("Line {}", number));
        repeat("entities", number -> {
            Entity marker = new Entity(EntityType.TEXT_DISPLAY);
            marker.setNoGravity(true);
            marker.setInstance(
                            MinecraftServer.getInstanceManager()
                                    .getInstances()
                                    .iterator()
                                    .next(),
                            new Pos(number % 30, 0, number / 30 % 30))
                    .join();
        });
    }

    private static void repeat(String name, IntConsumer work) {
        Command command = new Command(name);
        command.addSyntax(
                (sender, context) -> {
                    int count = context.get("count");
                    for (int number = 0; number < count; number++) work.accept(number);
                },
                ArgumentType.Integer("count"));
        MinecraftServer.getCommandManager().register(command);
    }
}
