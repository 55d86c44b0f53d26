package town;

import java.util.List;
import net.kyori.adventure.text.Component;
import net.minestom.server.MinecraftServer;
import net.minestom.server.entity.Player;
import net.minestom.server.event.player.AsyncPlayerPreLoginEvent;

/** /vanish and /fly, and one session for each name. */
final class Staff {
    Staff() {
        Commands.add("vanish", (player, context) -> vanish(player));
        Commands.add("fly", (player, context) -> {
            player.setAllowFlying(!player.isAllowFlying());
            if (!player.isAllowFlying() && !Bugs.on("fly-off-in-mid-air")) player.setFlying(false);
        });
        MinecraftServer.getGlobalEventHandler().addListener(AsyncPlayerPreLoginEvent.class, Staff::refuseSecondLogin);
    }

    private static void vanish(Player player) {
        List<Player> present =
                List.copyOf(MinecraftServer.getConnectionManager().getOnlinePlayers());
        boolean onlyFromThosePresent = Bugs.on("vanish-forgets-newcomers");
        player.updateViewableRule(viewer -> onlyFromThosePresent && !present.contains(viewer));
    }

    private static void refuseSecondLogin(AsyncPlayerPreLoginEvent event) {
        String name = event.getGameProfile().name();
        Player online = Commands.online(name);
        if (online == null
                || Bugs.on("second-login-in-other-case")
                        && !online.getUsername().equals(name)) return;
        event.getConnection().kick(Component.text("You are already playing"));
    }
}
