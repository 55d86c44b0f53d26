package lightkeeper.agent.instrument;

import java.lang.instrument.ClassFileTransformer;
import java.lang.invoke.LambdaMetafactory;
import java.security.ProtectionDomain;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TypeInsnNode;
import org.objectweb.asm.tree.VarInsnNode;

/**
 * Rewrites the calls in the user's classes that read a clock, draw a random number or start asynchronous work.
 *
 * <p>The JDK and the server are not rewritten, so they stay on real time. {@link CallRule} lists the calls. A method
 * reference to one of them first becomes a synthetic method that makes the call, which is then rewritten like any
 * other. No rewrite adds a branch, so the stack map frames stay valid and no other class has to be loaded.
 */
public final class CallSiteTransformer implements ClassFileTransformer {
    private static final int METHOD_REF = 10;
    private static final int INTERFACE_METHOD_REF = 11;

    CallSiteTransformer() {}

    @Override
    public byte[] transform(ClassLoader loader, String name, Class<?> loaded, ProtectionDomain domain, byte[] bytes) {
        if (!UserCode.includes(loader, name, domain)) return null;
        try {
            return rewrite(bytes);
        } catch (RuntimeException e) {
            // The JVM would drop the exception, and the class would silently stay on real time.
            JavaAgent.noteFailure(name.replace('/', '.') + " could not be rewritten: " + e);
            return null;
        }
    }

    /** The rewritten class file, or null if it makes none of the calls. */
    public static byte[] rewrite(byte[] bytes) {
        ClassReader reader = new ClassReader(bytes);
        if (!mentionsRule(reader)) return null;
        ClassNode type = new ClassNode();
        reader.accept(type, 0);
        // The list grows by the synthetic methods, which get their turn too.
        for (int index = 0; index < type.methods.size(); index++) rewrite(type, type.methods.get(index));
        ClassWriter writer = new ClassWriter(reader, ClassWriter.COMPUTE_MAXS);
        type.accept(writer);
        return writer.toByteArray();
    }

    /** Reads only the constant pool, which is enough to pass over most classes. */
    private static boolean mentionsRule(ClassReader reader) {
        char[] buffer = new char[reader.getMaxStringLength()];
        for (int item = 1; item < reader.getItemCount(); item++) {
            int offset = reader.getItem(item);
            int tag = offset == 0 ? 0 : reader.readByte(offset - 1);
            if (tag != METHOD_REF && tag != INTERFACE_METHOD_REF) continue;
            int nameAndType = reader.getItem(reader.readUnsignedShort(offset + 2));
            String name = reader.readUTF8(nameAndType, buffer);
            String descriptor = reader.readUTF8(nameAndType + 2, buffer);
            String owner = reader.readClass(offset, buffer);
            if (CallRule.of(owner, name, descriptor) != null || FailureRule.of(owner, name, descriptor) != null)
                return true;
        }
        return false;
    }

    private static void rewrite(ClassNode type, MethodNode method) {
        Deque<TypeInsnNode> unconstructed = new ArrayDeque<>();
        int count = 0;
        for (AbstractInsnNode instruction : method.instructions.toArray()) {
            if (instruction.getOpcode() == Opcodes.NEW) {
                unconstructed.push((TypeInsnNode) instruction);
            } else if (instruction instanceof InvokeDynamicInsnNode dynamic) {
                expandMethodReference(type, dynamic);
            } else if (instruction instanceof MethodInsnNode call) {
                TypeInsnNode creation = call.name.equals("<init>") ? unconstructed.poll() : null;
                boolean leavesNewObject = creation != null
                        && creation.desc.equals(call.owner)
                        && creation.getNext().getOpcode() == Opcodes.DUP;
                FailureRule failureRule = FailureRule.of(call.owner, call.name, call.desc);
                if (failureRule != null) failureRule.apply(new CallSite(method, call, "", false));
                CallRule rule = CallRule.of(call.owner, call.name, call.desc);
                if (rule == null) continue;
                String id = String.join(" ", type.name, method.name, method.desc, Integer.toString(count++));
                rule.apply(new CallSite(method, call, id, leavesNewObject));
            }
        }
    }

    private static void expandMethodReference(ClassNode type, InvokeDynamicInsnNode dynamic) {
        if (!dynamic.bsm.getOwner().equals("java/lang/invoke/LambdaMetafactory")) return;
        // The class finds a serializable reference again by the name of its target.
        if (dynamic.bsmArgs.length > 3 && ((Integer) dynamic.bsmArgs[3] & LambdaMetafactory.FLAG_SERIALIZABLE) != 0)
            return;
        Handle target = (Handle) dynamic.bsmArgs[1];
        if (target.getOwner().equals(type.name) || target.getTag() == Opcodes.H_INVOKESPECIAL) return;
        if (CallRule.of(target.getOwner(), target.getName(), target.getDesc()) == null) return;

        MethodNode caller = callerOf(target, Type.getArgumentTypes(dynamic.desc), type.methods.size());
        type.methods.add(caller);
        boolean inInterface = (type.access & Opcodes.ACC_INTERFACE) != 0;
        dynamic.bsmArgs = dynamic.bsmArgs.clone();
        dynamic.bsmArgs[1] = new Handle(Opcodes.H_INVOKESTATIC, type.name, caller.name, caller.desc, inInterface);
    }

    /** A static method that calls {@code target}. Its first parameters must have the very types that are captured. */
    private static MethodNode callerOf(Handle target, Type[] captured, int number) {
        Type owner = Type.getObjectType(target.getOwner());
        int opcode = switch (target.getTag()) {
            case Opcodes.H_INVOKESTATIC -> Opcodes.INVOKESTATIC;
            case Opcodes.H_INVOKEINTERFACE -> Opcodes.INVOKEINTERFACE;
            case Opcodes.H_NEWINVOKESPECIAL -> Opcodes.INVOKESPECIAL;
            default -> Opcodes.INVOKEVIRTUAL;
        };
        Type[] parameters = Type.getArgumentTypes(target.getDesc());
        Type result = Type.getReturnType(target.getDesc());
        InsnList code = new InsnList();
        if (opcode == Opcodes.INVOKESPECIAL) {
            result = owner;
            code.add(new TypeInsnNode(Opcodes.NEW, target.getOwner()));
            code.add(new InsnNode(Opcodes.DUP));
        } else if (opcode != Opcodes.INVOKESTATIC) {
            parameters = Arrays.copyOf(parameters, parameters.length + 1);
            System.arraycopy(parameters, 0, parameters, 1, parameters.length - 1);
            parameters[0] = owner;
        }
        System.arraycopy(captured, 0, parameters, 0, captured.length);
        int slot = 0;
        for (Type parameter : parameters) {
            code.add(new VarInsnNode(parameter.getOpcode(Opcodes.ILOAD), slot));
            slot += parameter.getSize();
        }
        code.add(new MethodInsnNode(
                opcode, target.getOwner(), target.getName(), target.getDesc(), target.isInterface()));
        code.add(new InsnNode(result.getOpcode(Opcodes.IRETURN)));

        int access = Opcodes.ACC_PRIVATE | Opcodes.ACC_STATIC | Opcodes.ACC_SYNTHETIC;
        String name = "lightkeeper$reference$".concat(Integer.toString(number));
        MethodNode caller = new MethodNode(access, name, Type.getMethodDescriptor(result, parameters), null, null);
        caller.instructions = code;
        caller.maxLocals = slot;
        return caller;
    }
}
