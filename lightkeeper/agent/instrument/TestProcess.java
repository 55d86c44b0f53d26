package lightkeeper.agent.instrument;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.StandardSocketOptions;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.SocketChannel;

/** Reaches the process that started this server. */
public final class TestProcess {
    private TestProcess() {}

    /** Connects to an address from the environment, which is a socket's path or a loopback port. */
    public static SocketChannel connect(String address) throws IOException {
        return address.chars().allMatch(Character::isDigit)
                ? SocketChannel.open(new InetSocketAddress(InetAddress.getLoopbackAddress(), Integer.parseInt(address)))
                        .setOption(StandardSocketOptions.TCP_NODELAY, true)
                : SocketChannel.open(UnixDomainSocketAddress.of(address));
    }
}
