package lightkeeper.agent.core;

import com.google.gson.JsonObject;
import java.util.Collection;
import java.util.List;
import java.util.UUID;

/**
 * What Python plugins need from a server whose players are {@code P}. Each Runnable that it returns undoes the call.
 */
public interface Game<P> {
    /** The events that are passed on only while Python listens to them. */
    enum PlayerAction {
        CHAT,
        BREAK,
        PLACE
    }

    /** Whether the current thread may change the game. */
    boolean mayChange();

    Collection<? extends P> players();

    UUID id(P player);

    String name(P player);

    String locale(P player);

    boolean permits(P player, String node);

    /** Tells {@code plugins} of joins, quits and clicks. */
    Runnable follow(PythonPlugins<P> plugins);

    /** Asks {@code plugins} before each such action that no Java plugin has cancelled. */
    Runnable listen(PlayerAction action, PythonPlugins<P> plugins);

    /** Hides the command from a player who lacks {@code permission}, which may be null, but still passes it on. */
    Runnable addCommand(String name, String permission, PythonPlugins<P> plugins);

    void runCommand(P player, String line);

    /** A null player is the console. A run has "text", and may have "color", "hover" and "click". */
    void send(P player, List<Args> runs);

    void actionBar(P player, List<Args> runs);

    JsonObject inventory(P player);

    /** Adds all of the item or none, and says which. */
    boolean give(P player, Args item);

    /** A null item empties the slot. */
    void setItem(P player, int slot, Args item);

    /** A chest for {@link #show}. Each of the items has a "slot". */
    Object chest(String title, int rows, List<Args> items);

    /** A null chest closes what is open. */
    void show(P player, Object chest);

    /** The upper inventory that the player has open, if any. */
    Object shown(P player);
}
