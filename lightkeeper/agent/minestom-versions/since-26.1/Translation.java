package lightkeeper.agent.minestom;

import net.minestom.server.ServerFlag;

/** Whether Minestom translates the components that it sends. The switch moved in 26.1. */
final class Translation {
    private Translation() {}

    static boolean isAutomatic() {
        return ServerFlag.AUTOMATIC_COMPONENT_TRANSLATION;
    }
}
