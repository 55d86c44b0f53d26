package lobby;

import net.minestom.server.entity.Player;
import net.minestom.server.network.player.GameProfile;
import net.minestom.server.network.player.PlayerConnection;

/** A player who counts their matches. */
final class LobbyPlayer extends Player {
    int matches;

    LobbyPlayer(PlayerConnection connection, GameProfile profile) {
        super(connection, profile);
    }
}
