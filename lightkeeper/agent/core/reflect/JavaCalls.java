package lightkeeper.agent.core.reflect;

import com.google.gson.Gson;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import lightkeeper.agent.core.Agent;
import lightkeeper.agent.core.Args;
import lightkeeper.agent.core.Json;
import lightkeeper.agent.core.Refusal;
import lightkeeper.agent.core.reflect.Member.Kind;
import lightkeeper.agent.core.reflect.References.Typed;

/** Serves {@code server.java}: finds classes and objects, and calls their members. */
public final class JavaCalls {
    final References references = new References();
    final ServerTypes server;
    final ToJava toJava;
    final Classes classes;

    private JavaCalls(ServerTypes server) {
        this.server = server;
        classes = new Classes(server);
        toJava = new ToJava(references, server, classes);
    }

    /** Call it before the plugins enable: it puts back the spies and the doubles of services that a restart lost. */
    public static void serve(Agent agent, ServerTypes server) {
        JavaCalls calls = new JavaCalls(server);
        agent.handle("java.find_class", args -> {
            Class<?> found = calls.classes.find(args.getString("name"));
            return found == null ? null : calls.references.idOf(found);
        });
        agent.handle("java.class_names", args -> calls.classes.names());
        agent.handle("java.describe", args -> describe(calls.classOf(args)));
        agent.handle(
                "java.plugin",
                args -> calls.toPython(args).reference(server.plugins().get(args.getString("name"))));
        agent.handle("java.service", args -> calls.toPython(args).reference(server.service(calls.classOf(args))));
        agent.handle("java.invoke", calls::invoke);
        agent.handle("java.cast", calls::cast);
        agent.handleVoid("java.release", args -> calls.references.release(args.getLong("owner")));

        String json = Objects.requireNonNullElse(
                System.getenv("LIGHTKEEPER_AGENT_JAVA"), "{\"services\": [], \"spies\": []}");
        Args startup = new Args("LIGHTKEEPER_AGENT_JAVA", new Gson().fromJson(json, JsonObject.class));
        Answers answers = new Answers(agent, calls, startup);
        startup.getObjects("spies").forEach(new Spies(agent, calls, answers)::start);
        Doubles doubles = new Doubles(agent, calls, answers);
        startup.getObjects("services").forEach(doubles::registerService);
    }

    ToPython toPython(Args request) {
        return toPython(request.getLong("owner"));
    }

    ToPython toPython(long owner) {
        return new ToPython(references, server, owner);
    }

    Class<?> classOf(Args request) {
        return references.classOf(request.getInt("class_id"));
    }

    private static JsonObject describe(Class<?> type) {
        List<JsonObject> members = Members.of(type).stream()
                .filter(member -> member.kind() != Kind.SET)
                .map(member -> Json.object(
                        "name", member.name(),
                        "is_method", member.kind() == Kind.METHOD,
                        "is_static", member.isStatic(),
                        "is_public", member.isPublic()))
                .toList();
        return Json.object(
                "name",
                type.getTypeName(),
                "is_exception",
                Throwable.class.isAssignableFrom(type),
                "is_container",
                ToPython.isContainer(type),
                "members",
                members);
    }

    private JsonObject invoke(Args request) {
        Class<?> type = classOf(request);
        Kind kind = request.getEnum("kind", Kind.class);
        String name = request.getString("name");
        boolean constructs = name.equals(Member.CONSTRUCTOR);
        boolean onObject = request.has("target");
        Object receiver = onObject ? references.get(request.getLong("target")).value() : null;
        String what = constructs ? "new " + type.getName() : type.getName() + "." + name;
        if (constructs && Modifier.isAbstract(type.getModifiers()))
            throw Refusal.invalid(type.getName() + " is abstract. For an interface, use server.java.double(name).");

        List<Member> named = Members.named(type, kind, name).stream()
                .filter(member -> onObject || member.isStatic())
                .toList();
        boolean withPrivate = request.getBoolean("private");
        List<Member> visible = named.stream()
                .filter(member -> withPrivate || member.isPublic())
                .toList();
        if (visible.isEmpty())
            throw Refusal.invalid(
                    named.isEmpty()
                            ? what + " cannot be used: it does not exist, or its module is closed."
                            : what + " is not public. Reach it through server.java.private(...).");
        List<JsonElement> arguments = new ArrayList<>();
        request.json().getAsJsonArray("arguments").forEach(arguments::add);
        Overloads.Match match = Overloads.choose(what, visible, arguments, toJava);
        Member member = match.member();
        if (kind == Kind.SET && Modifier.isFinal(member.modifiers()) && (member.isStatic() || !withPrivate))
            throw Refusal.invalid(what + " is final, so it cannot be set.");

        ToPython toPython = toPython(request);
        Object result;
        try {
            result = member.invoker().invoke(receiver, match.arguments());
        } catch (Throwable thrown) {
            return Json.object("value", null, "thrown", toPython.thrown(thrown));
        }
        // A copy of a new collection would be of no use.
        boolean byReference = request.getBoolean("by_reference")
                ? !ToPython.isPlain(result)
                : constructs && ToPython.isContainer(type);
        return Json.object("value", byReference ? toPython.reference(result) : toPython.encode(result), "thrown", null);
    }

    private JsonElement cast(Args request) {
        Class<?> type = classOf(request);
        JsonElement value = request.json().get("value");
        Conversion conversion = toJava.convert(value, type);
        if (conversion == null)
            throw Refusal.invalid(toJava.describe(value) + " cannot be cast to " + type.getTypeName() + ".");
        Object object = conversion.value();
        long id = references.add(new Typed(object, type), request.getLong("owner"));
        return toPython(request).reference(id, object == null ? type : object.getClass());
    }
}
