package lightkeeper.agent.bukkit;

import java.util.List;
import lightkeeper.agent.core.Refusal;
import org.bukkit.block.Block;
import org.bukkit.block.Sign;
import org.bukkit.block.sign.Side;
import org.bukkit.block.sign.SignSide;
import org.bukkit.util.BoundingBox;

/** The parts of a block that 1.12.2 keeps in another way, or not at all. */
final class BlockParts {
    private BlockParts() {}

    /** How far above the block's base a player stands on it, or 0 if a player falls through it. */
    static double height(Block block) {
        return block.getCollisionShape().getBoundingBoxes().stream()
                .mapToDouble(BoundingBox::getMaxY)
                .max()
                .orElse(0);
    }

    static SignSide side(Sign sign, boolean back) {
        return sign.getSide(back ? Side.BACK : Side.FRONT);
    }

    @SuppressWarnings("deprecation") // Only Paper has lines as components.
    static void setLines(Sign sign, boolean back, List<String> lines) {
        for (int i = 0; i < lines.size(); i++) side(sign, back).setLine(i, lines.get(i));
    }

    static String legacyState(int state) {
        throw Refusal.unsupported("the block numbers of 1.12.2");
    }
}
