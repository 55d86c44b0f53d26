package lightkeeper.agent.minestom;

import lightkeeper.agent.core.Barrier;
import lightkeeper.agent.core.Roster;
import net.kyori.adventure.permission.PermissionChecker;
import net.kyori.adventure.pointer.Pointers;
import net.kyori.adventure.util.TriState;
import net.minestom.server.entity.Player;
import net.minestom.server.network.packet.client.ClientPacket;
import net.minestom.server.network.packet.client.common.ClientPluginMessagePacket;
import net.minestom.server.network.player.GameProfile;
import net.minestom.server.network.player.PlayerConnection;

/** A player who answers Adventure's PermissionChecker, and whose barriers need not wait for the next tick. */
final class BotPlayer extends Player {
    private final Ticker ticker;

    BotPlayer(PlayerConnection connection, GameProfile profile, Ticker ticker) {
        super(connection, profile);
        this.ticker = ticker;
    }

    @Override
    public Pointers pointers() {
        return super.pointers().toBuilder()
                .withStatic(PermissionChecker.POINTER, this::permission)
                .build();
    }

    private TriState permission(String node) {
        Roster.Bot bot = ticker.agent.roster.find(getUsername());
        return TriState.byBoolean(bot == null ? null : bot.permissions.get(node));
    }

    @Override
    public void addPacketToQueue(ClientPacket packet) {
        super.addPacketToQueue(packet);
        if (packet instanceof ClientPluginMessagePacket message
                && message.channel().equals(Barrier.CHANNEL)) ticker.requestTick();
    }
}
