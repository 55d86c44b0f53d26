package game;

import net.kyori.adventure.permission.PermissionChecker;
import net.kyori.adventure.pointer.Pointers;
import net.kyori.adventure.util.TriState;
import net.minestom.server.entity.Player;
import net.minestom.server.network.player.GameProfile;
import net.minestom.server.network.player.PlayerConnection;

/** The application's own player class. One named Guarded has permissions of its own, as with LuckPerms. */
public class GamePlayer extends Player {
    GamePlayer(PlayerConnection connection, GameProfile profile) {
        super(connection, profile);
    }

    public static Player create(PlayerConnection connection, GameProfile profile) {
        if (!profile.name().equals("Guarded")) return new GamePlayer(connection, profile);
        return new GamePlayer(connection, profile) {
            @Override
            public Pointers pointers() {
                return super.pointers().toBuilder()
                        .withStatic(PermissionChecker.POINTER, PermissionChecker.always(TriState.FALSE))
                        .build();
            }
        };
    }
}
