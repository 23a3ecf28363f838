package counterex.warm;

import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.IOException;

/** Runs one program many times, each time with its classes loaded afresh. Java 8 is enough. */
public final class Host {
    /** Only a full collection unloads old classes and closes the files that cases left open. */
    private static final int CASES_PER_COLLECTION = 1000;

    private Host() {}

    public static void main(String[] unused) throws IOException, InterruptedException {
        try {
            serve();
        } finally {
            // A case may have left threads that would keep the JVM alive.
            Runtime.getRuntime().halt(1);
        }
    }

    private static void serve() throws IOException, InterruptedException {
        DataInputStream setup =
                new DataInputStream(new BufferedInputStream(new FileInputStream(FileDescriptor.in)));
        String mainClass = setup.readUTF();
        CaseLoader.readClasses(setup);
        Channel channel = new Channel();
        Case.prepare();
        channel.reply(Channel.FINISHED, 0, 0);
        for (int served = 1; channel.awaitRequest(); served++) {
            new Case(mainClass, channel.arguments).runAndReply(channel);
            if (served % CASES_PER_COLLECTION == 0) {
                System.gc();
            }
        }
    }
}
