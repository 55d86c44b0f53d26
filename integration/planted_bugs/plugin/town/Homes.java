package town;

import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import net.kyori.adventure.text.Component;
import net.minestom.server.MinecraftServer;
import net.minestom.server.coordinate.Pos;
import net.minestom.server.entity.Player;
import net.minestom.server.timer.TaskSchedule;

/** /sethome, /delhome, and /home, which teleports after two seconds unless the player has moved. */
final class Homes {
    private static final int WARM_UP_TICKS = 40;

    private final Map<UUID, Pos> homes = new ConcurrentHashMap<>();

    Homes() {
        Commands.add("sethome", (player, context) -> {
            homes.put(player.getUuid(), player.getPosition());
            player.sendMessage(Component.text("Home set.")
                    .append(Commands.button("Go", "home"))
                    .append(Commands.button("Delete", "delhome")));
        });
        Commands.add("delhome", (player, context) -> delete(player));
        Commands.add("home", (player, context) -> warmUp(player));
    }

    private void delete(Player player) {
        Pos home = homes.remove(player.getUuid());
        if (home == null && !Bugs.on("delhome-without-home")) player.sendMessage("You have no home.");
        else player.sendMessage("Deleted your home at " + home.blockX() + ", " + home.blockZ() + ".");
    }

    private void warmUp(Player player) {
        if (!homes.containsKey(player.getUuid())) {
            player.sendMessage("You have no home.");
            return;
        }
        Pos start = player.getPosition();
        player.sendMessage("Stand still.");
        MinecraftServer.getSchedulerManager()
                .buildTask(() -> teleport(player, start))
                .delay(TaskSchedule.tick(WARM_UP_TICKS))
                .schedule();
    }

    private void teleport(Player player, Pos start) {
        Pos home = homes.get(player.getUuid());
        if (!player.isOnline()) return;
        if (home == null && !Bugs.on("home-deleted-during-warm-up")) {
            player.sendMessage("Your home is gone.");
        } else if (!player.getPosition().sameBlock(start) && !Bugs.on("home-ignores-movement")) {
            player.sendMessage("You moved.");
        } else {
            player.teleport(home.withPitch(0));
        }
    }
}
