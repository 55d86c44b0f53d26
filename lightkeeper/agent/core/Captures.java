package lightkeeper.agent.core;

import com.google.gson.JsonObject;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** Records events of any class, each capture in a buffer of its own. */
public final class Captures {
    private static final int MAX_EVENTS = 10_000;

    /** A server's events. */
    public interface Source {
        /** The event class of this name, from the server or any plugin. Refuses any other name. */
        Class<?> find(String className);

        boolean isCancellable(Class<?> type);

        /**
         * Asks {@code cancel} before the plugins' listeners, and cancels the event if it says so. Calls {@code record}
         * after them, cancelled or not. Both get only instances of {@code type}. Returns what ends both.
         */
        Runnable listen(Class<?> type, Predicate<Object> cancel, Consumer<Object> record);
    }

    private final class Capture {
        private final Class<?> type;
        private final Predicate<String> wanted;
        private final List<JsonObject> events = new ArrayList<>();
        private final Runnable end;
        private long lost;
        private int toCancel;

        Capture(Class<?> type, Predicate<String> wanted) {
            this.type = type;
            this.wanted = wanted;
            end = source.listen(type, event -> takeCancellation(), this::record);
        }

        synchronized boolean takeCancellation() {
            if (toCancel == 0) return false;
            toCancel--;
            return true;
        }

        synchronized void cancelNext(int count) {
            if (!source.isCancellable(type)) throw Refusal.invalid(type.getName() + " cannot be cancelled");
            if (toCancel > 0)
                throw Refusal.invalid("this capture still has " + toCancel + " to cancel from an earlier cancel_next");
            toCancel = count;
        }

        synchronized void record(Object event) {
            if (events.size() == MAX_EVENTS) lost++;
            else
                events.add(Json.object(
                        "class",
                        event.getClass().getName(),
                        "tick",
                        clock.now(),
                        "values",
                        encoder.fields(event, wanted)));
        }

        synchronized List<JsonObject> read() {
            if (lost == 0) return List.copyOf(events);
            throw Refusal.failed("the capture of " + type.getName() + " holds at most " + MAX_EVENTS
                    + " events, and lost " + lost + ". Call clear() on it more often.");
        }

        synchronized void clear() {
            events.clear();
            lost = 0;
        }
    }

    private final Map<Integer, Capture> open = new HashMap<>();
    private final Clock clock;
    private final Source source;
    private final ValueEncoder encoder;

    public Captures(Agent agent, Source source, ValueEncoder encoder) {
        this.clock = agent.clock;
        this.source = source;
        this.encoder = encoder;
        agent.handleVoid("capture.open", args -> {
            Class<?> type = source.find(args.getString("class_name"));
            open.put(args.getInt("capture"), new Capture(type, wantedFields(type, args)));
        });
        agent.handle("capture.read", args -> get(args).read());
        agent.handleVoid("capture.cancel", args -> get(args).cancelNext(args.getInt("count")));
        agent.handleVoid("capture.clear", args -> get(args).clear());
        agent.handleVoid("capture.close", args -> {
            Capture closed = open.remove(args.getInt("capture"));
            if (closed != null) closed.end.run();
        });
    }

    private static Predicate<String> wantedFields(Class<?> type, Args args) {
        if (!args.has("fields")) return name -> true;
        List<String> fields = args.getStrings("fields");
        List<String> known = Accessors.of(type).stream().map(Method::getName).toList();
        for (String field : fields) {
            if (!known.contains(field))
                throw Refusal.invalid(
                        type.getName() + " has no field " + field + ". It has: " + String.join(", ", known));
        }
        return fields::contains;
    }

    private Capture get(Args args) {
        Capture capture = open.get(args.getInt("capture"));
        if (capture == null)
            throw Refusal.invalid("this capture is closed, or the server has restarted since it was made");
        return capture;
    }
}
