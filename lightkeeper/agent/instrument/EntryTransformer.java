package lightkeeper.agent.instrument;

import java.lang.instrument.ClassFileTransformer;
import java.security.ProtectionDomain;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FrameNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TypeInsnNode;
import org.objectweb.asm.tree.VarInsnNode;

/** Writes the check that {@link Interceptors} needs at the start of a method. */
final class EntryTransformer implements ClassFileTransformer {
    private final boolean everyUserMethod;

    /**
     * Retransforming a class clears its breakpoints. So for a debugger, {@code everyUserMethod} gives
     * each of the user's methods the check when its class loads.
     */
    EntryTransformer(boolean everyUserMethod) {
        this.everyUserMethod = everyUserMethod;
    }

    @Override
    public byte[] transform(ClassLoader loader, String name, Class<?> loaded, ProtectionDomain domain, byte[] bytes) {
        boolean all = everyUserMethod && UserCode.includes(loader, name, domain);
        if (!all && loaded == null) {
            return null;
        }
        Map<String, InterceptedMethod> wanted = Interceptors.of(loader, name);
        if (!all && wanted.isEmpty()) {
            return null;
        }
        ClassNode type = new ClassNode();
        new ClassReader(bytes).accept(type, 0);
        List<InterceptedMethod> changed = new ArrayList<>();
        for (MethodNode method : type.methods) {
            String signature = method.name.concat(method.desc);
            boolean hasCode = method.instructions.size() > 0 && !method.name.startsWith("<");
            if (hasCode && (all || wanted.containsKey(signature))) {
                InterceptedMethod target = Interceptors.register(loader, name, signature);
                method.instructions.insert(check(method, target.id, type.version & 0xffff));
                changed.add(target);
            }
        }
        ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
        type.accept(writer);
        byte[] result = writer.toByteArray();
        for (InterceptedMethod target : changed) {
            target.rewritten = true;
        }
        return result;
    }

    private static InsnList check(MethodNode method, int id, int classVersion) {
        InsnList code = new InsnList();
        LabelNode ownCode = new LabelNode();
        code.add(new LdcInsnNode(id));
        code.add(Bytecode.callStatic(Interceptors.class, "isIntercepted", "(I)Z"));
        code.add(new JumpInsnNode(Opcodes.IFEQ, ownCode));

        boolean isStatic = (method.access & Opcodes.ACC_STATIC) != 0;
        code.add(new LdcInsnNode(id));
        code.add(isStatic ? new InsnNode(Opcodes.ACONST_NULL) : new VarInsnNode(Opcodes.ALOAD, 0));
        Type[] parameters = Type.getArgumentTypes(method.desc);
        code.add(new LdcInsnNode(parameters.length));
        code.add(new TypeInsnNode(Opcodes.ANEWARRAY, "java/lang/Object"));
        int slot = isStatic ? 0 : 1;
        for (int index = 0; index < parameters.length; index++) {
            code.add(new InsnNode(Opcodes.DUP));
            code.add(new LdcInsnNode(index));
            code.add(new VarInsnNode(parameters[index].getOpcode(Opcodes.ILOAD), slot));
            code.add(Bytecode.box(parameters[index]));
            code.add(new InsnNode(Opcodes.AASTORE));
            slot += parameters[index].getSize();
        }
        String descriptor = "(ILjava/lang/Object;[Ljava/lang/Object;)Ljava/lang/Object;";
        code.add(Bytecode.callStatic(Interceptors.class, "call", descriptor));
        Type result = Type.getReturnType(method.desc);
        code.add(Bytecode.unbox(result));
        code.add(new InsnNode(result.getOpcode(Opcodes.IRETURN)));

        code.add(ownCode);
        if (classVersion >= Opcodes.V1_6) {
            code.add(new FrameNode(Opcodes.F_SAME, 0, null, 0, null));
        }
        // The method's own code may begin with a frame, and two frames cannot share an instruction.
        code.add(new InsnNode(Opcodes.NOP));
        return code;
    }
}
