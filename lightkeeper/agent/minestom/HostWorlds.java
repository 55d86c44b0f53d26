package lightkeeper.agent.minestom;

import lightkeeper.agent.core.Agent;
import lightkeeper.agent.core.Args;
import net.minestom.server.coordinate.Pos;
import net.minestom.server.event.player.AsyncPlayerConfigurationEvent;
import net.minestom.server.instance.Instance;
import net.minestom.server.world.DimensionType;

/** The worlds of our own host. Players spawn in a flat one, and an instance that a plugin made goes by its UUID. */
final class HostWorlds extends Worlds {
    private final World main;

    HostWorlds(Agent agent) {
        super(agent);
        main = create("world", "flat", DimensionType.OVERWORLD, DimensionType.OVERWORLD.key(), 0);
    }

    @Override
    World main() {
        return main;
    }

    @Override
    World describe(Instance instance) {
        return new World(instance.getUuid().toString(), instance, Pos.ZERO, "normal", 0);
    }

    @Override
    void beforeConfiguration(AsyncPlayerConfigurationEvent event, Args spec) {
        event.setSpawningInstance(main.instance());
        event.getPlayer().setRespawnPoint(main.spawn());
        placeAsAsked(event, spec);
    }

    @Override
    void afterConfiguration(AsyncPlayerConfigurationEvent event, Args spec) {
        placeAsAsked(event, spec);
    }
}
