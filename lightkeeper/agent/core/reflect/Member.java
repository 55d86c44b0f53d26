package lightkeeper.agent.core.reflect;

import java.lang.invoke.MethodType;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.util.List;
import java.util.stream.Collectors;

/**
 * A method or a constructor, or the reading or writing of a field.
 *
 * @param invoker is null if the JDK does not let other modules use the member
 */
record Member(
        Kind kind, Class<?> owner, String name, int modifiers, List<Type> parameters, Type result, Invoker invoker) {
    static final String CONSTRUCTOR = "<init>";
    private static final int BRIDGE = 0x40;
    private static final int VARARGS = 0x80;

    enum Kind {
        METHOD,
        GET,
        SET
    }

    interface Invoker {
        /** Throws what the member itself threw. */
        Object invoke(Object receiver, Object[] arguments) throws Throwable;
    }

    boolean isStatic() {
        return Modifier.isStatic(modifiers) || name.equals(CONSTRUCTOR);
    }

    boolean isPublic() {
        return Modifier.isPublic(modifiers);
    }

    boolean isVarargs() {
        return kind == Kind.METHOD && (modifiers & VARARGS) != 0;
    }

    boolean isBridge() {
        return kind == Kind.METHOD && (modifiers & BRIDGE) != 0;
    }

    MethodType erasure() {
        return MethodType.methodType(
                Types.erasure(result),
                parameters.stream().<Class<?>>map(Types::erasure).toList());
    }

    /** As a Java programmer would write it, such as {@code pay(UUID, int...)}. */
    String signature() {
        String list =
                erasure().parameterList().stream().map(Class::getSimpleName).collect(Collectors.joining(", "));
        return (name.equals(CONSTRUCTOR) ? owner.getSimpleName() : name) + "("
                + (isVarargs() ? list.replaceFirst("\\[]$", "...") : list) + ")";
    }
}
