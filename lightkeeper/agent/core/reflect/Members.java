package lightkeeper.agent.core.reflect;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import lightkeeper.agent.core.reflect.Member.Kind;
import lightkeeper.agent.instrument.ClassFiles;

/** Lists the members of a class, its inherited and private ones included. */
final class Members {
    private static final int SYNTHETIC = 0x1000;

    private static final ClassValue<List<Member>> FOUND = new ClassValue<>() {
        @Override
        protected List<Member> computeValue(Class<?> type) {
            return find(type);
        }
    };

    private Members() {}

    static List<Member> of(Class<?> type) {
        return FOUND.get(type);
    }

    static List<Member> named(Class<?> type, Kind kind, String name) {
        return of(type).stream()
                .filter(member -> member.kind() == kind && member.name().equals(name))
                .toList();
    }

    /** Of members that override or hide each other, the first that can be used: a JDK class may be closed to us. */
    private static List<Member> find(Class<?> type) {
        Map<List<?>, Member> bySignature = new LinkedHashMap<>();
        for (Class<?> owner : supertypes(type)) {
            List<Member> declared = declared(owner);
            for (Member member : declared) {
                boolean inherited = !member.name().equals(Member.CONSTRUCTOR)
                        && !(owner.isInterface() && member.isStatic() && member.kind() == Kind.METHOD);
                if (owner != type && !inherited) continue;
                // A bridge with the same parameters as the method that it calls must not take that one's place.
                if (member.isBridge() && declared.stream().anyMatch(other -> hasSameKey(other, member))) continue;
                bySignature.merge(key(member), member, (first, later) -> first.invoker() == null ? later : first);
            }
        }
        List<Member> all = List.copyOf(bySignature.values());
        return all.stream()
                .filter(member -> member.invoker() != null)
                .filter(member ->
                        member.isBridge() ? !leadsToOther(member, all) : (member.modifiers() & SYNTHETIC) == 0)
                .toList();
    }

    private static boolean hasSameKey(Member other, Member bridge) {
        return !other.isBridge() && key(other).equals(key(bridge));
    }

    /** Whether a bridge stands for a generic method of its own class, and not for one of a non-public superclass. */
    private static boolean leadsToOther(Member bridge, List<Member> all) {
        return all.stream()
                .anyMatch(other -> !other.isBridge()
                        && other.owner() == bridge.owner()
                        && other.name().equals(bridge.name())
                        && other.parameters().size() == bridge.parameters().size());
    }

    private static List<?> key(Member member) {
        List<?> parameters = member.kind() == Kind.METHOD ? member.erasure().parameterList() : List.of();
        return List.of(member.kind(), member.name(), parameters);
    }

    /** The class, its superclasses, then all their interfaces. */
    private static Set<Class<?>> supertypes(Class<?> type) {
        List<Class<?>> found = new ArrayList<>();
        for (Class<?> level = type; level != null; level = level.getSuperclass()) found.add(level);
        for (int index = 0; index < found.size(); index++)
            found.addAll(List.of(found.get(index).getInterfaces()));
        found.add(Object.class);
        return new LinkedHashSet<>(found);
    }

    private static List<Member> declared(Class<?> owner) {
        try {
            return reflected(owner);
        } catch (NoClassDefFoundError | TypeNotPresentException missing) {
            return ClassFiles.declarations(owner).stream()
                    .flatMap(declaration -> linked(owner, declaration).stream())
                    .toList();
        }
    }

    private static List<Member> reflected(Class<?> owner) {
        List<Member> members = new ArrayList<>();
        for (Method method : owner.getDeclaredMethods()) {
            members.add(executable(method, method.getName(), method.getGenericReturnType(), method::invoke));
        }
        for (Constructor<?> constructor : owner.getDeclaredConstructors()) {
            members.add(
                    executable(constructor, Member.CONSTRUCTOR, owner, (none, all) -> constructor.newInstance(all)));
        }
        for (Field field : owner.getDeclaredFields()) {
            boolean open = field.trySetAccessible();
            Member.Invoker setter = (receiver, arguments) -> {
                field.set(receiver, arguments[0]);
                return null;
            };
            members.addAll(field(
                    owner,
                    field.getName(),
                    field.getModifiers(),
                    field.getGenericType(),
                    open ? (receiver, arguments) -> field.get(receiver) : null,
                    open ? setter : null));
        }
        return members;
    }

    private static Member executable(Executable executable, String name, Type result, Member.Invoker reflective) {
        // The generic parameters of an inner class's constructor leave out the outer instance.
        Type[] generic = executable.getGenericParameterTypes();
        Type[] parameters = generic.length == executable.getParameterCount() ? generic : executable.getParameterTypes();
        Member.Invoker invoker = (receiver, arguments) -> {
            try {
                return reflective.invoke(receiver, arguments);
            } catch (InvocationTargetException e) {
                throw e.getCause();
            }
        };
        return new Member(
                Kind.METHOD,
                executable.getDeclaringClass(),
                name,
                executable.getModifiers(),
                List.of(parameters),
                result,
                executable.trySetAccessible() ? invoker : null);
    }

    private static List<Member> field(
            Class<?> owner, String name, int modifiers, Type type, Member.Invoker getter, Member.Invoker setter) {
        return List.of(
                new Member(Kind.GET, owner, name, modifiers, List.of(), type, getter),
                new Member(Kind.SET, owner, name, modifiers, List.of(type), void.class, setter));
    }

    /** One member, found without reflection. It is left out if it is itself one that names a missing class. */
    private static List<Member> linked(Class<?> owner, ClassFiles.Declaration declaration) {
        String name = declaration.name();
        int access = declaration.access();
        boolean isStatic = Modifier.isStatic(access);
        boolean isMethod = declaration.descriptor().startsWith("(");
        try {
            MethodHandles.Lookup lookup = MethodHandles.privateLookupIn(owner, MethodHandles.lookup());
            MethodType type = MethodType.fromMethodDescriptorString(
                    (isMethod ? "" : "()") + declaration.descriptor(), owner.getClassLoader());
            Class<?> result = type.returnType();
            if (!isMethod) {
                MethodHandle getter = isStatic
                        ? lookup.findStaticGetter(owner, name, result)
                        : lookup.findGetter(owner, name, result);
                Member.Invoker setter = (receiver, arguments) -> invoker(
                                isStatic
                                        ? lookup.findStaticSetter(owner, name, result)
                                        : lookup.findSetter(owner, name, result))
                        .invoke(isStatic ? null : receiver, arguments);
                return field(owner, name, access, result, invoker(getter), setter);
            }
            boolean constructs = name.equals(Member.CONSTRUCTOR);
            MethodHandle handle = constructs
                    ? lookup.findConstructor(owner, type)
                    : isStatic ? lookup.findStatic(owner, name, type) : lookup.findVirtual(owner, name, type);
            List<Type> parameters = List.copyOf(type.parameterList());
            return List.of(new Member(
                    Kind.METHOD, owner, name, access, parameters, constructs ? owner : result, invoker(handle)));
        } catch (ReflectiveOperationException | TypeNotPresentException | LinkageError unusable) {
            return List.of();
        }
    }

    private static Member.Invoker invoker(MethodHandle handle) {
        return (receiver, arguments) -> {
            List<Object> all = new ArrayList<>(Arrays.asList(arguments));
            if (handle.type().parameterCount() > arguments.length) all.add(0, receiver);
            return handle.asFixedArity().invokeWithArguments(all);
        };
    }
}
