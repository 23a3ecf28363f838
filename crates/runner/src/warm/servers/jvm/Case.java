package counterex.warm;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;

/** One run of the program, from its streams being opened until its last thread has ended. */
final class Case implements Runnable {
    static volatile Case current;

    /**
     * Past its cut-off a case still gets this many polls, or this much more time. Its time may
     * have gone into loading a library class, which is not the program being slow.
     */
    private static final int GRACE_POLLS = 5000;
    private static final long GRACE_NANOSECONDS = 200_000_000;

    private static final long SHORTEST_PAUSE_NANOSECONDS = 500_000;
    private static final long LONGEST_PAUSE_NANOSECONDS = 10_000_000;
    private static final int RUNNING = -1;

    private final String mainClass;
    private final String[] arguments;
    private final long cutoffNanoseconds;
    private final FileInputStream stdin = new FileInputStream("/dev/fd/0");
    private final FileOutputStream stdout = new FileOutputStream("/dev/fd/1", true);
    private final FileOutputStream stderr = new FileOutputStream("/dev/fd/2", true);
    private final Threads threads = new Threads();

    private boolean isInGrace;
    private volatile int ending = RUNNING;
    private volatile int exitStatus;
    private volatile int statusOfMain;
    private volatile boolean hasSpoiledTheJvm;
    private volatile boolean isOver;

    Case(String mainClass, String[] arguments, long cutoffNanoseconds) throws IOException {
        this.mainClass = mainClass;
        this.arguments = arguments;
        this.cutoffNanoseconds = cutoffNanoseconds > 0 ? cutoffNanoseconds : Long.MAX_VALUE / 2;
        Guard.reset(stdin.getFD(), stdout.getFD(), stderr.getFD());
        System.setIn(new BufferedInputStream(stdin));
        System.setOut(new PrintStream(new BufferedOutputStream(stdout), true));
        System.setErr(new PrintStream(new BufferedOutputStream(stderr), true));
        Thread.currentThread().setContextClassLoader(new CaseLoader());
        current = this;
    }

    void runToItsEnd(boolean needsOwnThread) {
        if (needsOwnThread) {
            new Thread(this, "main").start();
        } else {
            run();
        }
        // A real JVM exits when only daemons are left. They are then stopped like the rest.
        for (Thread other; ending == RUNNING && (other = Threads.another(false)) != null; ) {
            await(other);
        }
        end(Channel.FINISHED, statusOfMain);
        for (Thread other; (other = Threads.another(true)) != null; ) {
            other.interrupt();
            await(other);
        }
        synchronized (this) {
            isOver = true;
            Thread.interrupted();
        }
    }

    @Override
    public void run() {
        try {
            Class<?> start = Thread.currentThread().getContextClassLoader().loadClass(mainClass);
            Method main = start.getMethod("main", String[].class);
            main.setAccessible(true);
            main.invoke(null, (Object) arguments);
        } catch (InvocationTargetException wrapped) {
            fail(wrapped.getCause());
        } catch (Throwable error) {
            fail(error);
        }
    }

    /** The first ending counts. Like a real exit, it loses whatever is written afterwards. */
    synchronized void end(int kind, int status) {
        if (ending == RUNNING) {
            exitStatus = status;
            ending = kind;
            for (Closeable stream : new Closeable[] {stdout, stderr, stdin}) {
                try {
                    stream.close();
                } catch (IOException failure) {
                    hasSpoiledTheJvm = true;
                }
            }
        }
        Guard.stopAfter(0);
    }

    /** Stops the case if it is time to, and says in how many nanoseconds to look again. */
    synchronized long inspect(Channel channel) throws IOException {
        long spent = isOver ? 0 : threads.cpuNanoseconds();
        if (isOver) {
            return pause(cutoffNanoseconds);
        } else if (ending != RUNNING) {
            // The judge replaces this JVM if a thread ignores even this.
            Threads.interruptAll();
            return pause(0);
        } else if (channel.isAskedToStop() || spent >= cutoffNanoseconds + GRACE_NANOSECONDS) {
            end(Channel.STOPPED, 0);
            return pause(0);
        } else if (spent >= cutoffNanoseconds && !isInGrace) {
            isInGrace = true;
            Guard.stopAfter(GRACE_POLLS);
        }
        return pause(isInGrace ? cutoffNanoseconds : cutoffNanoseconds - spent);
    }

    boolean isOver() {
        return isOver;
    }

    void reply(Channel channel) throws IOException {
        channel.reply(hasSpoiledTheJvm ? Channel.SPOILED : ending, exitStatus, threads.cpuNanoseconds());
    }

    void report(Thread thread, Throwable error) {
        if (ending == RUNNING) {
            // It may have struck inside a library class, and left that half initialised.
            hasSpoiledTheJvm |= error instanceof VirtualMachineError;
            System.err.print("Exception in thread \"" + thread.getName() + "\" ");
            error.printStackTrace();
        }
    }

    private void fail(Throwable error) {
        statusOfMain = 1;
        Thread thread = Thread.currentThread();
        thread.getUncaughtExceptionHandler().uncaughtException(thread, error);
    }

    private static void await(Thread other) {
        try {
            other.join();
        } catch (InterruptedException ended) {
            // The watchdog does this once the case has ended, and the caller then looks again.
        }
    }

    private static long pause(long wanted) {
        return Math.max(SHORTEST_PAUSE_NANOSECONDS, Math.min(LONGEST_PAUSE_NANOSECONDS, wanted));
    }
}
