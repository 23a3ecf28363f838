package counterex.warm;

import java.io.FileDescriptor;

/** What a program's classes are changed to use; see guarding.rs. */
public final class Guard {
    /** In place of those of {@code FileDescriptor}, so that closing one harms no later case. */
    public static FileDescriptor in;
    public static FileDescriptor out;
    public static FileDescriptor err;

    private static final Error UNWIND = new Error(null, null, false, false) {};

    private static volatile boolean isCountingDown;
    private static int remainingPolls;

    private Guard() {}

    /** Called at the start of every method and at the end of every loop. */
    public static void poll() {
        if (isCountingDown) {
            countDown();
        }
    }

    /** In place of {@code System.exit}. */
    public static void exit(int status) {
        Case.current.end(Channel.FINISHED, status);
        throw UNWIND;
    }

    /** After so many polls every poll throws, so that catching the error gets a thread nowhere. */
    static void stopAfter(int polls) {
        remainingPolls = polls;
        isCountingDown = true;
    }

    static void reset(FileDescriptor stdin, FileDescriptor stdout, FileDescriptor stderr) {
        in = stdin;
        out = stdout;
        err = stderr;
        isCountingDown = false;
    }

    private static void countDown() {
        if (--remainingPolls < 0) {
            Case.current.end(Channel.STOPPED, 0);
            throw UNWIND;
        }
    }
}
