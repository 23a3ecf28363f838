package counterex.warm;

import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.IOException;

/**
 * Runs one program many times, each time with its classes loaded afresh. Java 8 is enough.
 *
 * <p>One thread reads a request, runs the case and replies, since waking another costs as much as
 * a small case does. The JVM's first thread is the watchdog.
 */
public final class Host implements Runnable {
    /** Only a full collection unloads old classes and closes the files that cases left open. */
    private static final int CASES_PER_COLLECTION = 1000;

    private final Channel channel = new Channel();
    private final Watchdog watchdog = new Watchdog(channel);
    private final String mainClass;
    private final boolean needsOwnThread;

    private Host(DataInputStream setup) throws IOException {
        mainClass = setup.readUTF();
        needsOwnThread = setup.readBoolean();
        CaseLoader.readClasses(setup);
    }

    public static void main(String[] unused) {
        try {
            FileInputStream stdin = new FileInputStream(FileDescriptor.in);
            Host host = new Host(new DataInputStream(new BufferedInputStream(stdin)));
            new Thread(Threads.GROUP, host, "main").start();
            host.watchdog.watch();
        } catch (Throwable error) {
            error.printStackTrace();
        } finally {
            Runtime.getRuntime().halt(1);
        }
    }

    @Override
    public void run() {
        try {
            channel.reply(Channel.FINISHED, 0, 0);
            for (int served = 1; channel.awaitRequest(); served++) {
                Case next = new Case(mainClass, channel.arguments, channel.cutoffNanoseconds);
                watchdog.wake();
                next.runToItsEnd(needsOwnThread);
                next.reply(channel);
                if (served % CASES_PER_COLLECTION == 0) {
                    System.gc();
                }
            }
        } catch (IOException error) {
            error.printStackTrace();
        } finally {
            // A case may have left threads that would keep the JVM alive.
            Runtime.getRuntime().halt(1);
        }
    }
}
