package game;

import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CountDownLatch;
import java.util.function.Consumer;
import java.util.function.Function;
import net.kyori.adventure.permission.PermissionChecker;
import net.minestom.server.MinecraftServer;
import net.minestom.server.command.CommandSender;
import net.minestom.server.command.builder.Command;
import net.minestom.server.coordinate.Pos;
import net.minestom.server.event.GlobalEventHandler;
import net.minestom.server.event.player.AsyncPlayerConfigurationEvent;
import net.minestom.server.event.player.AsyncPlayerPreLoginEvent;
import net.minestom.server.event.player.PlayerChatEvent;
import net.minestom.server.instance.Instance;
import net.minestom.server.instance.block.Block;
import net.minestom.server.network.player.GameProfile;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** An application that does all that gets in a test's way. Each argument makes it misbehave in one more way. */
public final class Main {
    private static final Logger LOG = LoggerFactory.getLogger(Main.class);
    private static final UUID RENUMBERED = UUID.fromString("00000000-0000-4000-8000-000000000007");

    private Main() {}

    public static void main(String[] arguments) throws Exception {
        List<String> faults = List.of(arguments);
        if (faults.contains("throw")) throw new IllegalStateException("No database");
        if (faults.contains("exit")) System.exit(3);
        if (faults.contains("hang")) new CountDownLatch(1).await();

        System.setProperty("minestom.proxy-protocol", "true");
        System.setProperty("minestom.proxy-protocol.required", "true");
        MinecraftServer server = initBehindVelocity();
        if (faults.contains("return")) {
            LOG.error("Giving up", new IllegalStateException("No map"));
            return;
        }
        MinecraftServer.getExceptionManager()
                .setExceptionHandler(thrown -> System.out.println("Own handler: " + thrown));
        MinecraftServer.getConnectionManager().setPlayerProvider(GamePlayer::create);
        MinecraftServer.getSchedulerManager().buildShutdownTask(() -> System.out.println("Saved"));
        addWorlds(MinecraftServer.getGlobalEventHandler());
        server.start(new InetSocketAddress("localhost", 25565));
        if (faults.contains("throw-late")) throw new IllegalStateException("No web server");

        Thread.sleep(200);
        addCommands();
        Files.writeString(Path.of("arguments.txt"), String.join("|", arguments));
        if (faults.contains("read-console")) System.in.read();
    }

    /** By reflection, because 1.21.5 has only the one way and 26.1 only the other. */
    private static MinecraftServer initBehindVelocity() throws ReflectiveOperationException {
        try {
            Object auth = Class.forName("net.minestom.server.Auth$Velocity")
                    .getConstructor(String.class)
                    .newInstance("secret");
            return (MinecraftServer) MinecraftServer.class
                    .getMethod("init", Class.forName("net.minestom.server.Auth"))
                    .invoke(null, auth);
        } catch (ClassNotFoundException beforeAuth) {
            Class.forName("net.minestom.server.extras.velocity.VelocityProxy")
                    .getMethod("enable", String.class)
                    .invoke(null, "secret");
            return MinecraftServer.init();
        }
    }

    private static void addWorlds(GlobalEventHandler events) {
        flat(Block.STONE, 90);
        Instance lobby = flat(Block.QUARTZ_BLOCK, 40);
        events.addListener(AsyncPlayerPreLoginEvent.class, event -> {
            if (event.getGameProfile().name().equals("Renumbered"))
                event.setGameProfile(new GameProfile(RENUMBERED, "Renumbered"));
        });
        events.addListener(AsyncPlayerConfigurationEvent.class, event -> {
            System.out.println("Configuring " + event.getPlayer().getUsername());
            if (!event.getPlayer().getUsername().equals("Forgotten")) event.setSpawningInstance(lobby);
            event.getPlayer().setRespawnPoint(new Pos(100.5, 40, -7.5));
        });
        events.addListener(
                PlayerChatEvent.class, event -> event.getPlayer().sendMessage("Heard " + event.getRawMessage()));
    }

    private static Instance flat(Block ground, int height) {
        Instance instance = MinecraftServer.getInstanceManager().createInstanceContainer();
        instance.setGenerator(unit -> unit.modifier().fillHeight(0, height, ground));
        return instance;
    }

    private static void addCommands() {
        reply("class", sender -> sender.getClass().getName());
        reply(
                "logging",
                sender -> LoggerFactory.getLogger(Logger.ROOT_LOGGER_NAME)
                        .getClass()
                        .getName());
        reply("address", sender -> MinecraftServer.getServer().socketAddress());
        reply("roll", sender -> roll());
        reply("now", sender -> System.currentTimeMillis());
        reply(
                "allowed",
                sender -> sender.get(PermissionChecker.POINTER)
                        .map(checker -> checker.test("game.vip"))
                        .orElse(false));
        add("farewell", sender -> {
            for (int i = 0; i < 500; i++) sender.sendMessage("Goodbye! ".repeat(100));
            ((GamePlayer) sender).kick("Farewell");
        });
        add("log", sender -> {
            LOG.info("All is well");
            LOG.warn("Slow for {}", "Zoë");
            LOG.error("Lost {}", "Zoë", new IllegalStateException("Disk full"));
        });
        add(
                "throw",
                sender -> MinecraftServer.getSchedulerManager().scheduleNextTick(() -> {
                    throw new ArithmeticException("Bad score");
                }));
    }

    public static int roll() {
        return 4;
    }

    private static void reply(String name, Function<CommandSender, Object> answer) {
        add(name, sender -> sender.sendMessage(String.valueOf(answer.apply(sender))));
    }

    private static void add(String name, Consumer<CommandSender> action) {
        Command command = new Command(name);
        command.setDefaultExecutor((sender, context) -> action.accept(sender));
        MinecraftServer.getCommandManager().register(command);
    }
}
