package town;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import net.kyori.adventure.text.Component;
import net.minestom.server.entity.Player;

/** /invite, /join, /share and /disband. A party is a list of players, its leader first. */
final class Parties {
    private static final int SHARED_COINS = 30;

    private final Bank bank;
    private final Map<Player, List<Player>> parties = new HashMap<>();
    private final Map<Player, Player> invitations = new HashMap<>();

    Parties(Bank bank) {
        this.bank = bank;
        Commands.add("invite", (player, context) -> invite(player, context.get("player")), Commands.playerName());
        Commands.add("join", (player, context) -> join(player));
        Commands.add("share", (player, context) -> share(player));
        Commands.add("disband", (player, context) -> disband(player));
    }

    private void invite(Player leader, String name) {
        Player guest = Commands.online(name);
        if (guest == null || guest == leader) {
            leader.sendMessage("Name another player who is online.");
            return;
        }
        parties.computeIfAbsent(leader, key -> new ArrayList<>(List.of(leader)));
        invitations.put(guest, leader);
        guest.sendMessage(
                Component.text(leader.getUsername() + " invites you.").append(Commands.button("Join", "join")));
    }

    private void join(Player guest) {
        Player leader = invitations.remove(guest);
        List<Player> party = parties.get(leader);
        if (leader == null) {
            guest.sendMessage("Nobody has invited you.");
        } else if (party == null && !Bugs.on("party-joined-after-disbanding")) {
            guest.sendMessage("That party is over.");
        } else {
            if (!party.contains(guest)) party.add(guest);
            party.forEach(member -> member.sendMessage(guest.getUsername() + " joined the party."));
        }
    }

    private void share(Player leader) {
        List<Player> party = parties.get(leader);
        if (party == null || bank.coins(leader) < SHARED_COINS) {
            leader.sendMessage("You need a party and $" + SHARED_COINS + ".");
        } else if (party.size() == 1 && !Bugs.on("party-share-with-nobody")) {
            leader.sendMessage("Nobody has joined yet.");
        } else {
            int each = SHARED_COINS / (party.size() - 1);
            for (Player member : party.subList(1, party.size())) {
                bank.add(leader, -each);
                bank.add(member, each);
            }
        }
    }

    private void disband(Player leader) {
        List<Player> party = parties.remove(leader);
        if (party == null) {
            leader.sendMessage("You lead no party.");
            return;
        }
        for (Player member : Bugs.on("party-changed-while-iterated") ? party : List.copyOf(party)) {
            if (member != leader) party.remove(member);
            member.sendMessage("The party is over.");
        }
    }
}
