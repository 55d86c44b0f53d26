package lightkeeper.agent.minestom;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import lightkeeper.agent.core.Agent;
import lightkeeper.agent.core.Args;
import lightkeeper.agent.core.Json;
import lightkeeper.agent.core.Refusal;
import net.kyori.adventure.nbt.BinaryTag;
import net.kyori.adventure.nbt.BinaryTagTypes;
import net.kyori.adventure.nbt.CompoundBinaryTag;
import net.kyori.adventure.nbt.ListBinaryTag;
import net.kyori.adventure.nbt.StringBinaryTag;
import net.minestom.server.codec.Codec;
import net.minestom.server.codec.Transcoder;
import net.minestom.server.instance.Instance;
import net.minestom.server.instance.block.Block;
import net.minestom.server.item.ItemStack;

/** Signs and containers. Minestom has neither, so these are the block's NBT, in the form in which the game saves it. */
final class BlockEntities {
    /** The slots of each kind of container, by the end of its key. */
    private static final Map<String, Integer> SLOTS = Map.of(
            "chest",
            27,
            "barrel",
            27,
            "shulker_box",
            27,
            "dispenser",
            9,
            "dropper",
            9,
            "crafter",
            9,
            "hopper",
            5,
            "brewing_stand",
            5,
            "furnace",
            3,
            "smoker",
            3);

    private BlockEntities() {}

    static void serve(Agent agent, Worlds worlds) {
        agent.handle("block.sign", args -> {
            CompoundBinaryTag nbt =
                    sign(Blocks.at(worlds.get(args).instance(), args)).nbtOrEmpty();
            return Json.object("front", lines(nbt, "front_text"), "back", lines(nbt, "back_text"));
        });
        agent.handleVoid("block.set_sign", args -> setSign(worlds.get(args).instance(), args));
        agent.handle(
                "block.contents", args -> contents(Blocks.at(worlds.get(args).instance(), args)));
        agent.handleVoid("block.set_item", args -> setItem(worlds.get(args).instance(), args));
        agent.handle("block.legacy_state", args -> {
            throw Refusal.unsupported("the block numbers of 1.12.2");
        });
    }

    private static Block sign(Block block) {
        if (block.name().endsWith("_sign")) return block;
        throw Refusal.invalid("the block is " + block.name() + ", which is no sign");
    }

    private static List<JsonElement> lines(CompoundBinaryTag nbt, String side) {
        List<JsonElement> lines = new ArrayList<>();
        for (BinaryTag line : nbt.getCompound(side).getList("messages")) {
            // A list that mixes strings and compounds wraps the strings.
            BinaryTag text =
                    line instanceof CompoundBinaryTag wrapper && wrapper.get("") != null ? wrapper.get("") : line;
            lines.add(Texts.of(Codec.COMPONENT.decode(Transcoder.NBT, text).orElseThrow()));
        }
        return lines;
    }

    private static void setSign(Instance instance, Args args) {
        Block block = sign(Blocks.at(instance, args));
        String side = args.getBoolean("back") ? "back_text" : "front_text";
        List<BinaryTag> lines = args.getStrings("lines").stream()
                .<BinaryTag>map(StringBinaryTag::stringBinaryTag)
                .toList();
        CompoundBinaryTag text = block.nbtOrEmpty()
                .getCompound(side)
                .put("messages", ListBinaryTag.listBinaryTag(BinaryTagTypes.STRING, lines));
        instance.setBlock(
                World.point(args, "pos"), block.withNbt(block.nbtOrEmpty().put(side, text)));
    }

    private static int slots(Block block) {
        return SLOTS.entrySet().stream()
                .filter(kind -> block.name().endsWith(kind.getKey()) && !block.compare(Block.ENDER_CHEST))
                .map(Map.Entry::getValue)
                .findFirst()
                .orElseThrow(() -> Refusal.invalid("the block is " + block.name() + ", which is no container"));
    }

    private static List<CompoundBinaryTag> stacks(Block block) {
        return block.nbtOrEmpty().getList("Items", BinaryTagTypes.COMPOUND).stream()
                .map(CompoundBinaryTag.class::cast)
                .sorted(Comparator.comparingInt(stack -> stack.getByte("Slot")))
                .toList();
    }

    private static JsonObject contents(Block block) {
        List<JsonObject> items = stacks(block).stream()
                .map(stack -> Items.describe(ItemStack.fromItemNBT(stack), stack.getByte("Slot")))
                .filter(Objects::nonNull)
                .toList();
        return Json.object("items", items, "held_slot", 0, "capacity", slots(block));
    }

    private static void setItem(Instance instance, Args args) {
        Block block = Blocks.at(instance, args);
        int slot = args.getInt("slot");
        if (slot >= slots(block))
            throw Refusal.invalid(block.name() + " has the slots 0 to " + (slots(block) - 1) + ", and no slot " + slot);
        List<BinaryTag> stacks = new ArrayList<>(stacks(block).stream()
                .filter(stack -> stack.getByte("Slot") != slot)
                .toList());
        if (args.has("item"))
            stacks.add(Inventories.oneStack(Items.parse(args.getObject("item")))
                    .toItemNBT()
                    .putByte("Slot", (byte) slot));
        ListBinaryTag items = ListBinaryTag.listBinaryTag(BinaryTagTypes.COMPOUND, stacks);
        instance.setBlock(
                World.point(args, "pos"), block.withNbt(block.nbtOrEmpty().put("Items", items)));
    }
}
