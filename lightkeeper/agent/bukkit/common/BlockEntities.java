package lightkeeper.agent.bukkit;

import com.google.gson.JsonObject;
import lightkeeper.agent.core.Agent;
import lightkeeper.agent.core.Args;
import lightkeeper.agent.core.Json;
import lightkeeper.agent.core.Refusal;
import org.bukkit.block.Block;
import org.bukkit.block.BlockState;
import org.bukkit.block.Chest;
import org.bukkit.block.Sign;
import org.bukkit.inventory.Inventory;
import org.bukkit.inventory.InventoryHolder;

/** Signs and containers. */
final class BlockEntities {
    private BlockEntities() {}

    static void serve(Agent agent) {
        agent.handle(
                "block.sign",
                args -> Json.object("front", Texts.lines(sign(args), false), "back", Texts.lines(sign(args), true)));
        agent.handleVoid("block.set_sign", args -> {
            Sign sign = sign(args);
            BlockParts.setLines(sign, args.getBoolean("back"), args.getStrings("lines"));
            sign.update();
        });
        agent.handle("block.contents", args -> contents(container(args)));
        agent.handleVoid("block.set_item", BlockEntities::setItem);
        agent.handle("block.legacy_state", args -> BlockParts.legacyState(args.getInt("state")));
    }

    private static Sign sign(Args args) {
        Block block = Blocks.at(Worlds.get(args), args);
        if (block.getState() instanceof Sign sign) return sign;
        throw Refusal.invalid("the block is " + Materials.spec(block) + ", which is no sign");
    }

    /** Of a double chest, the half in that block. */
    private static Inventory container(Args args) {
        Block block = Blocks.at(Worlds.get(args), args);
        BlockState state = block.getState();
        if (state instanceof Chest chest) return chest.getBlockInventory();
        if (state instanceof InventoryHolder holder) return holder.getInventory();
        throw Refusal.invalid("the block is " + Materials.spec(block) + ", which is no container");
    }

    private static JsonObject contents(Inventory container) {
        return Json.object(
                "items",
                Inventories.occupied(container.getSize(), container::getItem),
                "held_slot",
                0,
                "capacity",
                container.getSize());
    }

    private static void setItem(Args args) {
        Inventory container = container(args);
        int slot = args.getInt("slot");
        if (slot >= container.getSize())
            throw Refusal.invalid(
                    "the container has the slots 0 to " + (container.getSize() - 1) + ", and no slot " + slot);
        container.setItem(slot, args.has("item") ? Inventories.oneStack(Items.parse(args.getObject("item"))) : null);
    }
}
