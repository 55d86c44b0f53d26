package lightkeeper.agent.minestom;

import net.minestom.server.adventure.MinestomAdventure;

/** Whether Minestom translates the components that it sends. The switch moved in 26.1. */
final class Translation {
    private Translation() {}

    static boolean isAutomatic() {
        return MinestomAdventure.AUTOMATIC_COMPONENT_TRANSLATION;
    }
}
