package lightkeeper.agent.bukkit;

import java.util.List;
import lightkeeper.agent.core.Refusal;
import org.bukkit.Material;
import org.bukkit.block.Block;
import org.bukkit.block.Sign;

/** The parts of a block that 1.12.2 keeps in another way, or not at all. */
final class BlockParts {
    private BlockParts() {}

    /** This API does not tell a block's shape, so each solid block counts as a whole one. */
    static double height(Block block) {
        return block.getType().isSolid() ? 1 : 0;
    }

    static void setLines(Sign sign, boolean back, List<String> lines) {
        if (back) throw Refusal.unsupported("the back of a sign");
        for (int i = 0; i < lines.size(); i++) sign.setLine(i, lines.get(i));
    }

    /** The key of a block as packets give it: a material's number, and four bits of data. */
    @SuppressWarnings("deprecation")
    static String legacyState(int state) {
        Material material = Material.getMaterial(state >> 4);
        if (material == null)
            throw Refusal.failed("the server sent the block number " + (state >> 4) + ", which it does not know");
        return OldNames.key(material, state & 15);
    }
}
