package lightkeeper.agent.core.reflect;

import java.lang.invoke.MethodType;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.lang.reflect.WildcardType;
import java.util.List;

/** The Java language's rules about types. */
final class Types {
    /** Each of these widens to all that follow it. */
    private static final List<Class<?>> NUMERIC =
            List.of(byte.class, short.class, int.class, long.class, float.class, double.class);

    private Types() {}

    static Class<?> erasure(Type type) {
        if (type instanceof ParameterizedType generic) return erasure(generic.getRawType());
        if (type instanceof GenericArrayType array)
            return erasure(array.getGenericComponentType()).arrayType();
        if (type instanceof TypeVariable<?> variable) return erasure(variable.getBounds()[0]);
        if (type instanceof WildcardType wildcard) return erasure(wildcard.getUpperBounds()[0]);
        return (Class<?>) type;
    }

    /** The element type of an array or a collection, or with {@code index} 1 the value type of a map. */
    static Type element(Type container, int index) {
        if (container instanceof WildcardType wildcard) return element(wildcard.getUpperBounds()[0], index);
        if (container instanceof GenericArrayType array) return array.getGenericComponentType();
        if (container instanceof Class<?> type && type.isArray()) return type.componentType();
        if (container instanceof ParameterizedType generic && index < generic.getActualTypeArguments().length)
            return generic.getActualTypeArguments()[index];
        return Object.class;
    }

    static boolean isSubtype(Class<?> type, Class<?> of) {
        if (type == char.class && of != char.class) return isSubtype(int.class, of);
        return of.isAssignableFrom(type) || (NUMERIC.contains(type) && NUMERIC.indexOf(type) < NUMERIC.indexOf(of));
    }

    static Class<?> boxed(Class<?> type) {
        return MethodType.methodType(type).wrap().returnType();
    }

    static Class<?> unboxed(Class<?> type) {
        return MethodType.methodType(type).unwrap().returnType();
    }

    /** A boxed primitive as the wrapper of a primitive type that it widens to. Any other value stays as it is. */
    static Object widen(Object value, Class<?> to) {
        if (!NUMERIC.contains(to)) return value;
        Number number = value instanceof Character letter ? Integer.valueOf(letter) : (Number) value;
        if (to == short.class) return number.shortValue();
        if (to == int.class) return number.intValue();
        if (to == long.class) return number.longValue();
        if (to == float.class) return number.floatValue();
        return to == double.class ? (Object) number.doubleValue() : value;
    }
}
