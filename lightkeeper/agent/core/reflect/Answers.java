package lightkeeper.agent.core.reflect;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import java.lang.reflect.Type;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import lightkeeper.agent.core.Agent;
import lightkeeper.agent.core.Args;
import lightkeeper.agent.core.ErrorLog;
import lightkeeper.agent.core.Json;
import lightkeeper.agent.core.Refusal;

/**
 * Gets the answers of stubs and doubles from Python, and turns an answer into a result or an exception.
 *
 * <p>The plugin's thread waits for the answer, and meanwhile serves the requests that the Python function makes. Any
 * number of threads may wait at once.
 */
final class Answers {
    /** What the plugin is thrown when the test has failed to answer. The test fails whether or not it is caught. */
    static final class Unanswered extends IllegalStateException {
        private static final long serialVersionUID = 1L;

        Unanswered(String message) {
            super(message);
        }
    }

    private final Agent agent;
    private final JavaCalls calls;
    private final long timeoutNanos;
    private final AtomicLong count = new AtomicLong();
    private final Map<Long, BlockingQueue<Args>> inboxes = new ConcurrentHashMap<>();
    /** The calls that were given up on. Until Python ends them none is made, or the server would seem dead. */
    private final Map<Long, Long> overdue = new ConcurrentHashMap<>();

    Answers(Agent agent, JavaCalls calls, Args startup) {
        this.agent = agent;
        this.calls = calls;
        timeoutNanos = startup.has("timeout") ? (long) (startup.getDouble("timeout") * 1e9) : Long.MAX_VALUE / 2;
        agent.routeAnswers(this::receive);
        agent.handleVoid("java.return", args -> overdue.remove(args.getLong("answering")));
    }

    /** Waits for Python to answer a call of {@code what}. {@code arguments} are encoded. */
    Args ask(long handler, String what, String method, JsonElement arguments) {
        if (overdue.containsValue(handler)) throw new Unanswered("an earlier answer to " + what + " has not returned");
        long call = count.incrementAndGet();
        BlockingQueue<Args> inbox = new LinkedBlockingQueue<>();
        inboxes.put(call, inbox);
        boolean interrupted = false;
        try {
            agent.push(
                    "java_ask",
                    Json.object("call", call, "handler", handler, "method", method, "arguments", arguments));
            long deadline = System.nanoTime() + timeoutNanos;
            while (true) {
                Args message;
                try {
                    message = inbox.poll(deadline - System.nanoTime(), TimeUnit.NANOSECONDS);
                } catch (InterruptedException e) {
                    interrupted = true; // The real method might not have noticed it either.
                    continue;
                }
                if (message == null) break;
                if (message.getString("op").equals("java.return")) return message.getObject("answer");
                agent.dispatch(message);
            }
            overdue.put(call, handler);
            throw fail(
                    String.format("the Python answer to %s did not return within %.3g s.", what, timeoutNanos / 1e9));
        } finally {
            inboxes.remove(call);
            inbox.forEach(this::receive);
            if (interrupted) Thread.currentThread().interrupt();
        }
    }

    /** Returns or throws what an answer says, for a method {@code what} that returns {@code type}. */
    Object give(Args answer, String what, Type type) throws Throwable {
        if (answer.getString("kind").equals("failed")) throw new Unanswered(answer.getString("message"));
        Object result;
        try {
            result = resolve(answer, what, type);
        } catch (Refusal wrong) {
            throw fail(wrong.getMessage());
        }
        if (answer.getString("kind").equals("throw")) throw (Throwable) result;
        return result;
    }

    /** The value to return or the exception to throw. It is refused if it does not fit. */
    Object resolve(Args answer, String what, Type type) {
        JsonElement value = answer.json().get("value");
        if (answer.getString("kind").equals("throw")) return exception(answer, value);
        if (type == void.class && value.isJsonNull()) return null;
        Conversion conversion = type == void.class ? null : calls.toJava.convert(value, type);
        if (conversion == null)
            throw Refusal.invalid(what + " returns " + type.getTypeName() + ", but its answer is "
                    + calls.toJava.describe(value) + ".");
        return conversion.value();
    }

    /** Makes the running test fail. */
    Unanswered fail(String message) {
        Unanswered failure = new Unanswered(message);
        agent.push("java_failure", Json.object("message", message, "stack_trace", ErrorLog.trace(failure)));
        return failure;
    }

    private Throwable exception(Args answer, JsonElement object) {
        if (!object.isJsonNull())
            return (Throwable) calls.toJava.convert(object, Throwable.class).value();
        String name = answer.getString("class_name");
        Class<?> type = calls.classes.find(name.contains(".") ? name : "java.lang." + name);
        if (type == null || !Throwable.class.isAssignableFrom(type))
            throw Refusal.invalid(name + " is not an exception class. Give a full name, such as java.io.IOException.");
        JsonObject fields = answer.json();
        List<JsonElement> arguments = answer.has("message") ? List.of(fields.get("message")) : List.of();
        Overloads.Match match = Overloads.choose(
                "new " + name, Members.named(type, Member.Kind.METHOD, Member.CONSTRUCTOR), arguments, calls.toJava);
        try {
            return (Throwable) match.member().invoker().invoke(null, match.arguments());
        } catch (Throwable failure) {
            throw Refusal.invalid("new " + name + " threw " + failure);
        }
    }

    /** Takes what a Python answer sends, on the reader's thread. */
    private void receive(Args message) {
        // Atomically, so that no message is left in the inbox of a call that has just been given up on.
        boolean awaited = inboxes.computeIfPresent(message.getLong("answering"), (call, inbox) -> {
                    inbox.add(message);
                    return inbox;
                })
                != null;
        if (!awaited) agent.submit(() -> agent.dispatch(message));
    }
}
