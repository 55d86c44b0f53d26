package lightkeeper.agent.core.reflect;

import com.google.gson.JsonElement;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import lightkeeper.agent.core.Agent;
import lightkeeper.agent.core.Args;
import lightkeeper.agent.core.Json;
import lightkeeper.agent.core.PluginTime;
import lightkeeper.agent.core.Refusal;
import lightkeeper.agent.instrument.Interceptors;
import lightkeeper.agent.instrument.Invocation;

/** Spies and stubs. A stub is a spy with an answer. */
final class Spies {
    private static final long MAX_CALLS = 100_000;
    /** Set while values are encoded, which can call the very method that is watched, such as a collection's size. */
    private static final ThreadLocal<Boolean> ENCODING = ThreadLocal.withInitial(() -> false);

    private final Agent agent;
    private final JavaCalls calls;
    private final Answers answers;
    private final Map<Long, Spy> active = new ConcurrentHashMap<>();

    Spies(Agent agent, JavaCalls calls, Answers answers) {
        this.agent = agent;
        this.calls = calls;
        this.answers = answers;
        agent.handle("java.spy", this::start);
        agent.handleVoid(
                "java.set_answer", args -> active.get(args.getLong("handler")).setAnswer(args.getObject("answer")));
        agent.handleVoid("java.end_spy", args -> {
            Spy spy = active.remove(args.getLong("handler"));
            if (spy != null) spy.undo.forEach(Runnable::run);
        });
    }

    Object start(Args request) {
        PluginTime.requireRewriting();
        Spy spy = new Spy(request);
        spy.setAnswer(request.getObject("answer"));
        for (Member method : spy.methods) {
            spy.undo.add(Interceptors.add(
                    method.owner(),
                    method.name(),
                    method.erasure(),
                    method.isStatic(),
                    call -> spy.take(method, call)));
        }
        active.put(spy.handler, spy);
        return spy.methods.stream()
                .map(method -> Json.object("count", method.parameters().size(), "is_static", method.isStatic()))
                .toList();
    }

    /** The overloads that a request names, all of which must have code that can be rewritten. */
    private static List<Member> select(Class<?> type, Args request, String what) {
        List<Member> named = Members.named(type, Member.Kind.METHOD, request.getString("method"));
        List<Member> chosen = named.stream()
                .filter(method -> !request.has("parameters") || takes(method, request.getStrings("parameters")))
                .toList();
        if (chosen.isEmpty()) throw Refusal.invalid(what + " has no such overload. It has:" + Overloads.list(named));
        List<Member> own = chosen.stream()
                .filter(method -> !method.owner().getModule().isNamed())
                .toList();
        if (own.isEmpty())
            throw Refusal.invalid(
                    what + " belongs to the JDK, which is not rewritten. Name the plugin's method that calls it.");
        if (own.stream().anyMatch(method -> (method.modifiers() & (Modifier.ABSTRACT | Modifier.NATIVE)) != 0))
            throw Refusal.invalid(what + " is abstract or native, so it has no code to watch."
                    + " Name the class that implements it, or use server.java.double(name).");
        return own;
    }

    private static boolean takes(Member method, List<String> names) {
        List<Class<?>> types = method.erasure().parameterList();
        return types.size() == names.size()
                && IntStream.range(0, names.size())
                        .allMatch(index -> ("." + types.get(index).getTypeName())
                                .replace('$', '.')
                                .endsWith("."
                                        + names.get(index).replace("...", "[]").replace('$', '.')));
    }

    private final class Spy {
        final long handler;
        final List<Member> methods;
        final List<Runnable> undo = new ArrayList<>();

        private final Class<?> type;
        private final String what;
        private final long owner;
        private final AtomicLong count = new AtomicLong();
        private volatile Args answer;

        Spy(Args request) {
            handler = request.getLong("handler");
            owner = request.getLong("owner");
            type = calls.classes.find(request.getString("class_name"));
            if (type == null) throw Refusal.invalid("no plugin has the class " + request.getString("class_name") + ".");
            what = type.getName() + "." + request.getString("method");
            methods = select(type, request, what);
        }

        /** An answer that is known now is checked now, so that the test's own line gets the error. */
        void setAnswer(Args given) {
            if (List.of("value", "throw").contains(given.getString("kind"))) {
                for (Member method : methods) answers.resolve(given, nameOf(method), method.result());
            }
            answer = given;
        }

        Object take(Member method, Invocation call) throws Throwable {
            // An inherited method is watched only for the class that was named.
            if (ENCODING.get() || !(method.isStatic() || type.isInstance(call.receiver()))) return call.proceed();
            long number = count.incrementAndGet();
            if (number == MAX_CALLS + 1)
                answers.fail(what + " was called more than " + MAX_CALLS + " times, which is all that a spy records.");
            Args given = answer;
            boolean recorded = number <= MAX_CALLS;
            boolean asks = given.getString("kind").equals("ask");
            JsonElement arguments = recorded || asks ? encoded(() -> encodeArguments(method, call)) : null;
            if (recorded)
                agent.push("java_called", Json.object("handler", handler, "call", number, "arguments", arguments));
            try {
                if (asks) given = answers.ask(handler, what, method.name(), arguments);
                Object result = given.getString("kind").equals("proceed")
                        ? call.proceed()
                        : answers.give(given, nameOf(method), method.result());
                if (recorded) end(number, encoded(() -> calls.toPython(owner).encode(result)), null);
                return result;
            } catch (Throwable thrown) {
                if (recorded)
                    end(number, null, encoded(() -> calls.toPython(owner).thrown(thrown)));
                throw thrown;
            }
        }

        private String nameOf(Member method) {
            return type.getName() + "." + method.signature();
        }

        private JsonElement encodeArguments(Member method, Invocation call) {
            ToPython toPython = calls.toPython(owner);
            return Json.object(
                    "instance",
                    method.isStatic() ? null : toPython.encode(call.receiver()),
                    "values",
                    toPython.encodeAll(call.arguments()));
        }

        private void end(long number, JsonElement value, JsonElement thrown) {
            agent.push(
                    "java_returned", Json.object("handler", handler, "call", number, "value", value, "thrown", thrown));
        }
    }

    private static JsonElement encoded(Supplier<JsonElement> encode) {
        ENCODING.set(true);
        try {
            return encode.get();
        } finally {
            ENCODING.set(false);
        }
    }
}
