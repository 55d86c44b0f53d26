package town;

/** A survival server's plugin: coins, a shop, kits, homes, parties and more. Each part has bugs behind switches. */
public final class Town implements Runnable {
    @Override
    public void run() {
        Menu.install();
        Bank bank = new Bank();
        new Shop(bank);
        new Kits();
        new Vaults();
        new Homes();
        new TeleportRequests();
        new Messages();
        new Parties(bank);
        new Spawn();
        new Staff();
        new Fair();
        new Rewards();
    }
}
