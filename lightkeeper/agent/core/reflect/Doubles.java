package lightkeeper.agent.core.reflect;

import com.google.gson.JsonElement;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.util.HashMap;
import java.util.Map;
import lightkeeper.agent.core.Agent;
import lightkeeper.agent.core.Args;
import lightkeeper.agent.core.Json;
import lightkeeper.agent.core.Refusal;

/** Doubles of interfaces. Python answers every call, so it alone knows which were configured. */
final class Doubles {
    private final JavaCalls calls;
    private final Answers answers;
    private final Map<Long, Runnable> services = new HashMap<>();

    Doubles(Agent agent, JavaCalls calls, Answers answers) {
        this.calls = calls;
        this.answers = answers;
        agent.handle("java.double", args -> calls.toPython(args).reference(create(calls.classOf(args), args)));
        agent.handleVoid("java.register_service", this::registerService);
        agent.handleVoid(
                "java.unregister_service",
                args -> services.remove(args.getLong("handler")).run());
    }

    void registerService(Args request) {
        String name = request.getString("interface");
        Class<?> type = calls.classes.find(name);
        if (type == null)
            throw Refusal.invalid("the service " + name + " cannot have a double, because no plugin has that interface."
                    + " Correct the name, or add the plugin that defines it, such as Vault.");
        services.put(request.getLong("handler"), register(type, request));
    }

    private <T> Runnable register(Class<T> type, Args request) {
        return calls.server.registerService(type, create(type, request));
    }

    private <T> T create(Class<T> type, Args request) {
        if (!type.isInterface() || type.isSealed())
            throw Refusal.invalid(type.getName() + " is not an open interface, so it cannot have a double."
                    + " Use server.java.stub(path, answer) on its methods.");
        long handler = request.getLong("handler");
        long owner = request.getLong("owner");
        InvocationHandler python = (proxy, method, given) -> {
            Object[] arguments = given == null ? new Object[0] : given;
            if (method.getDeclaringClass() == Object.class) {
                return switch (method.getName()) {
                    case "equals" -> proxy == arguments[0];
                    case "hashCode" -> System.identityHashCode(proxy);
                    default -> "a double of " + type.getName();
                };
            }
            String what = type.getName() + "." + method.getName();
            JsonElement encoded = Json.object(
                    "instance", null, "values", calls.toPython(owner).encodeAll(arguments));
            Args answer = answers.ask(handler, what, method.getName(), encoded);
            return answers.give(answer, what, method.getGenericReturnType());
        };
        return type.cast(Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, python));
    }
}
