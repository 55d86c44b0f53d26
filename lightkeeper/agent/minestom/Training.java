package lightkeeper.agent.minestom;

import lightkeeper.agent.core.Agent;
import net.minestom.server.MinecraftServer;

/** A run with no test process, from which the JDK records what to keep in its AOT cache. */
final class Training {
    private Training() {}

    static void begin(Agent agent) {
        agent.clock.after(2, true).thenRun(MinecraftServer::stopCleanly);
    }
}
