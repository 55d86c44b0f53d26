package lightkeeper.agent.instrument;

import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.TypeInsnNode;

/** Short runs of instructions that the transformers share. */
final class Bytecode {
    /** The wrapper classes, by {@link Type#getSort}. */
    private static final String[] WRAPPERS = {
        null,
        "java/lang/Boolean",
        "java/lang/Character",
        "java/lang/Byte",
        "java/lang/Short",
        "java/lang/Integer",
        "java/lang/Float",
        "java/lang/Long",
        "java/lang/Double"
    };

    private Bytecode() {}

    static MethodInsnNode callStatic(Class<?> owner, String name, String descriptor) {
        return new MethodInsnNode(Opcodes.INVOKESTATIC, Type.getInternalName(owner), name, descriptor);
    }

    /** Turns the value of {@code type} on top of the stack into an Object. */
    static InsnList box(Type type) {
        InsnList code = new InsnList();
        if (type.getSort() < Type.ARRAY) {
            String wrapper = WRAPPERS[type.getSort()];
            String descriptor = Type.getMethodDescriptor(Type.getObjectType(wrapper), type);
            code.add(new MethodInsnNode(Opcodes.INVOKESTATIC, wrapper, "valueOf", descriptor));
        }
        return code;
    }

    /** Turns the Object on top of the stack into a value of {@code type}, or drops it for void. */
    static InsnList unbox(Type type) {
        InsnList code = new InsnList();
        if (type.getSort() == Type.VOID) {
            code.add(new InsnNode(Opcodes.POP));
        } else if (type.getSort() >= Type.ARRAY) {
            code.add(new TypeInsnNode(Opcodes.CHECKCAST, type.getInternalName()));
        } else {
            String wrapper = WRAPPERS[type.getSort()];
            String getter = type.getClassName().concat("Value");
            code.add(new TypeInsnNode(Opcodes.CHECKCAST, wrapper));
            code.add(new MethodInsnNode(Opcodes.INVOKEVIRTUAL, wrapper, getter, Type.getMethodDescriptor(type)));
        }
        return code;
    }
}
