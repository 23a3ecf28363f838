package counterex.warm;

import java.io.DataInputStream;
import java.io.EOFException;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** The line to the judge. The messages are described in protocol.rs. */
final class Channel {
    static final int FINISHED = 0;
    static final int STOPPED = 1;
    static final int SPOILED = 3;

    String[] arguments;
    /** Zero for none. */
    long cutoffNanoseconds;

    private final DataInputStream requests = new DataInputStream(new FileInputStream("/dev/fd/3"));
    private final FileOutputStream replies = new FileOutputStream("/dev/fd/4", true);
    private final ByteBuffer header = ByteBuffer.allocate(8).order(ByteOrder.nativeOrder());
    private final ByteBuffer reply = ByteBuffer.allocate(32).order(ByteOrder.nativeOrder());

    Channel() throws IOException {}

    /** False when the judge has gone. Passes over requests to stop a case that is already over. */
    boolean awaitRequest() throws IOException {
        try {
            do {
                requests.readFully(header.array());
            } while (header.getInt(0) < 0);
        } catch (EOFException gone) {
            return false;
        }
        byte[] joined = new byte[header.getInt(0)];
        requests.readFully(joined);
        String[] parts = new String(joined, StandardCharsets.UTF_8).split("\0", -1);
        arguments = Arrays.copyOf(parts, parts.length - 1);
        cutoffNanoseconds = header.getInt(4) * 1000L;
        return true;
    }

    /** While a case runs, the judge says nothing else. */
    boolean isAskedToStop() throws IOException {
        return requests.available() > 0;
    }

    void reply(int kind, int exitStatus, long cpuNanoseconds) throws IOException {
        reply.putLong(0, kind).putLong(8, (exitStatus & 0xff) << 8).putLong(16, cpuNanoseconds / 1000);
        replies.write(reply.array());
    }
}
