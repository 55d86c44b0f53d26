package lightkeeper.agent.minestom;

import java.nio.charset.StandardCharsets;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import lightkeeper.agent.core.Barrier;
import lightkeeper.agent.core.Roster;
import lightkeeper.agent.instrument.JavaAgent;
import net.kyori.adventure.permission.PermissionChecker;
import net.kyori.adventure.pointer.Pointers;
import net.kyori.adventure.text.Component;
import net.kyori.adventure.util.TriState;
import net.minestom.server.entity.Player;
import net.minestom.server.network.packet.client.ClientPacket;
import net.minestom.server.network.packet.client.common.ClientPluginMessagePacket;
import net.minestom.server.network.packet.server.CachedPacket;
import net.minestom.server.network.packet.server.SendablePacket;
import net.minestom.server.network.packet.server.common.PluginMessagePacket;
import net.minestom.server.network.packet.server.play.SetTitleSubTitlePacket;
import net.minestom.server.network.packet.server.play.SetTitleTextPacket;
import net.minestom.server.network.packet.server.play.SetTitleTimePacket;
import net.minestom.server.network.player.GameProfile;
import net.minestom.server.network.player.PlayerConnection;
import net.minestom.server.network.player.PlayerSocketConnection;

/**
 * A player who answers Adventure's PermissionChecker, whose barriers need not wait for the next tick, and whose kick
 * loses no packet.
 *
 * <p>A player of the user's own class gets these from {@link #extend}. That rewrites Minestom's largest class, which
 * takes time, so our host's players are of this class.
 */
final class BotPlayer extends Player {
    /** The permissions that a test has given to a bot. */
    record Permissions(Roster roster, Player player) implements PermissionChecker {
        @Override
        public TriState value(String node) {
            Roster.Bot bot = roster.of(player);
            return TriState.byBoolean(bot == null ? null : bot.permissions.get(node));
        }
    }

    private static final long MOST_FLUSH_NANOS = TimeUnit.SECONDS.toNanos(2);
    private static final long FLUSH_POLL_NANOS = TimeUnit.MICROSECONDS.toNanos(100);

    private static boolean intercepting;

    private final Ticker ticker;

    BotPlayer(PlayerConnection connection, GameProfile profile, Ticker ticker) {
        super(connection, profile);
        this.ticker = ticker;
    }

    /** Makes a player of any class behave like one of this class, if classes may be rewritten. */
    static synchronized void extend(Player player, Ticker ticker) {
        if (player instanceof BotPlayer || intercepting || !JavaAgent.isInstalled()) return;
        intercepting = true;
        Hooks.add(
                Player.class,
                "pointers",
                0,
                call -> withPermissions((Pointers) call.proceed(), (Player) call.receiver(), ticker));
        Hooks.add(Player.class, "sendPacket", 1, call -> {
            tellTickBeforeTitle((Player) call.receiver(), (SendablePacket) call.arguments()[0], ticker);
            return call.proceed();
        });
        Hooks.add(Player.class, "kick", 1, call -> {
            flush((Player) call.receiver(), ticker);
            return call.proceed();
        });
        Hooks.add(Player.class, "addPacketToQueue", 1, call -> {
            call.proceed();
            tickForMarker((ClientPacket) call.arguments()[0], ticker);
            return null;
        });
    }

    @Override
    public Pointers pointers() {
        return withPermissions(super.pointers(), this, ticker);
    }

    @Override
    public void addPacketToQueue(ClientPacket packet) {
        super.addPacketToQueue(packet);
        tickForMarker(packet, ticker);
    }

    @Override
    public void sendPacket(SendablePacket packet) {
        if (!intercepting) tellTickBeforeTitle(this, packet, ticker);
        super.sendPacket(packet);
    }

    @Override
    public void kick(Component reason) {
        if (!intercepting) flush(this, ticker);
        super.kick(reason);
    }

    /**
     * Waits until the player's writer has reached the end of its queue. After a kick it writes only one more buffer of
     * 16 KiB, and drops the rest with the kick's reason. A join alone queues more than that.
     */
    private static void flush(Player player, Ticker ticker) {
        if (player.getInstance() == null
                || !(player.getPlayerConnection() instanceof PlayerSocketConnection connection)) return;
        Thread writer = connection.writeThread();
        if (writer == Thread.currentThread()) return;
        AtomicBoolean reached = new AtomicBoolean();
        // The writer is what asks a cached packet for its content.
        connection.sendPacket(new CachedPacket(() -> {
            reached.set(true);
            return currentTick(ticker);
        }));
        long deadline = System.nanoTime() + MOST_FLUSH_NANOS;
        while (!reached.get() && writer.isAlive() && System.nanoTime() - deadline < 0) {
            LockSupport.unpark(writer);
            LockSupport.parkNanos(FLUSH_POLL_NANOS);
        }
    }

    /** An echo that answers no barrier, and so only tells the tick. */
    private static PluginMessagePacket currentTick(Ticker ticker) {
        String echo = "0 " + ticker.agent.clock.now();
        return new PluginMessagePacket(Barrier.CHANNEL, echo.getBytes(StandardCharsets.US_ASCII));
    }

    /** From 26.1 Minestom does not send the time, so a bot could not tell whether the last title has faded. */
    private static void tellTickBeforeTitle(Player player, SendablePacket packet, Ticker ticker) {
        if (packet instanceof SetTitleTextPacket
                || packet instanceof SetTitleSubTitlePacket
                || packet instanceof SetTitleTimePacket) player.sendPacket(currentTick(ticker));
    }

    private static Pointers withPermissions(Pointers own, Player player, Ticker ticker) {
        Permissions permissions = new Permissions(ticker.agent.roster, player);
        return own.toBuilder()
                .withStatic(PermissionChecker.POINTER, permissions)
                .build();
    }

    private static void tickForMarker(ClientPacket packet, Ticker ticker) {
        if (packet instanceof ClientPluginMessagePacket message
                && message.channel().equals(Barrier.CHANNEL)) {
            ticker.requestTickFor(message.data());
        }
    }
}
