package lightkeeper.agent.bukkit;

import lightkeeper.agent.core.Pacer;
import org.bukkit.Bukkit;

/** The modern API's tick manager, on a server that has been given one. The API of 1.12.2 does not declare it. */
record PatchedTickManager(Object manager) implements Pacer.TickManager {
    /** Null if the server has none. */
    static Pacer.TickManager find() {
        try {
            Object manager = Bukkit.getServer()
                    .getClass()
                    .getMethod("getServerTickManager")
                    .invoke(Bukkit.getServer());
            return manager == null ? null : new PatchedTickManager(manager);
        } catch (ReflectiveOperationException unpatched) {
            return null;
        }
    }

    @Override
    public void sprint(int ticks) {
        call("requestGameToSprint", new Class<?>[] {int.class}, ticks);
    }

    @Override
    public boolean isSprinting() {
        return (Boolean) call("isSprinting", new Class<?>[0]);
    }

    @Override
    public void stopSprint() {
        call("stopSprinting", new Class<?>[0]);
    }

    private Object call(String method, Class<?>[] types, Object... arguments) {
        try {
            return manager.getClass().getMethod(method, types).invoke(manager, arguments);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("the server's tick manager has no usable " + method, e);
        }
    }
}
