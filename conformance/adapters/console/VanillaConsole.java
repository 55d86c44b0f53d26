import java.util.function.BiConsumer;
import net.kyori.adventure.text.Component;
import net.kyori.adventure.text.serializer.gson.GsonComponentSerializer;
import net.minestom.server.MinecraftServer;
import net.minestom.server.command.builder.Command;
import net.minestom.server.command.builder.arguments.ArgumentType;
import net.minestom.server.entity.Player;
import net.minestom.server.event.GlobalEventHandler;
import net.minestom.server.event.player.PlayerChatEvent;
import net.minestom.server.event.player.PlayerDisconnectEvent;
import net.minestom.server.event.player.PlayerSpawnEvent;

/** Gives Minestom the console lines that MCDReforged's vanilla handler reads, and the two commands that it writes. */
public final class VanillaConsole implements Runnable {
    /** For the service loader. */
    public VanillaConsole() {}

    @Override
    public void run() {
        print("Starting minecraft server version " + MinecraftServer.VERSION_NAME);
        GlobalEventHandler events = MinecraftServer.getGlobalEventHandler();
        events.addListener(PlayerSpawnEvent.class, event -> {
            String name = event.getPlayer().getUsername();
            if (name.equals("Premium")) print("UUID of player Premium is 00000000-0000-4000-8000-000000000007");
            print(name + "[local] logged in with entity id 1 at (0, 0, 0)");
        });
        events.addListener(
                PlayerChatEvent.class,
                event -> print("<" + event.getPlayer().getUsername() + "> " + event.getRawMessage()));
        events.addListener(
                PlayerDisconnectEvent.class, event -> print(event.getPlayer().getUsername() + " left the game"));
        command("execute", "execute at @p run tellraw ", " ", Player::sendMessage);
        command("title", "title ", " actionbar ", Player::sendActionBar);
    }

    /** A line is the prefix, a player's name, the separator and a component. */
    private static void command(String name, String prefix, String separator, BiConsumer<Player, Component> show) {
        Command command = new Command(name);
        command.addSyntax(
                (sender, context) -> {
                    String[] parts =
                            context.getInput().substring(prefix.length()).split(separator, 2);
                    Player player = MinecraftServer.getConnectionManager().getOnlinePlayerByUsername(parts[0]);
                    if (player != null)
                        show.accept(player, GsonComponentSerializer.gson().deserialize(parts[1]));
                },
                ArgumentType.StringArray("rest"));
        MinecraftServer.getCommandManager().register(command);
    }

    private static void print(String line) {
        System.out.println("[12:00:00] [Server thread/INFO]: " + line);
    }
}
