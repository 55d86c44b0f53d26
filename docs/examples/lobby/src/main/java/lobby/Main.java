package lobby;

import net.minestom.server.Auth;
import net.minestom.server.MinecraftServer;
import net.minestom.server.command.builder.Command;
import net.minestom.server.coordinate.Pos;
import net.minestom.server.event.player.AsyncPlayerConfigurationEvent;
import net.minestom.server.instance.Instance;
import net.minestom.server.instance.block.Block;
import net.minestom.server.timer.TaskSchedule;

/** A lobby behind a Velocity proxy. /play sends a player to the arena for a minute. */
public final class Main {
    private static final Pos SPAWN = new Pos(8.5, 64, 8.5);
    private static final int MATCH_TICKS = 1200;

    private Main() {}

    public static void main(String[] arguments) {
        MinecraftServer server = MinecraftServer.init(new Auth.Velocity("forwarding-secret"));
        Instance lobby = flat(Block.QUARTZ_BLOCK);
        Instance arena = flat(Block.SAND);

        MinecraftServer.getConnectionManager().setPlayerProvider(LobbyPlayer::new);
        MinecraftServer.getGlobalEventHandler().addListener(AsyncPlayerConfigurationEvent.class, event -> {
            event.setSpawningInstance(lobby);
            event.getPlayer().setRespawnPoint(SPAWN);
        });

        Command play = new Command("play");
        play.setDefaultExecutor((sender, context) -> {
            if (!(sender instanceof LobbyPlayer player) || player.getInstance() != lobby) return;
            player.sendMessage("Match " + ++player.matches + " begins");
            player.setInstance(arena, SPAWN);
            player.scheduler()
                    .buildTask(() -> player.setInstance(lobby, SPAWN))
                    .delay(TaskSchedule.tick(MATCH_TICKS))
                    .schedule();
        });
        MinecraftServer.getCommandManager().register(play);

        server.start("0.0.0.0", 25565);
    }

    private static Instance flat(Block ground) {
        Instance instance = MinecraftServer.getInstanceManager().createInstanceContainer();
        instance.setGenerator(unit -> unit.modifier().fillHeight(60, 64, ground));
        return instance;
    }
}
