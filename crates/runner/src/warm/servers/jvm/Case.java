package counterex.warm;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** One run of the program, from its streams being opened until its last thread has ended. */
final class Case implements Runnable {
    static volatile Case current;

    /**
     * Past its cut-off a case still gets this many polls, or this much more time. Its time may
     * have gone into loading a library class, which is not the program being slow.
     */
    private static final int GRACE_POLLS = 5000;
    private static final long GRACE_NANOSECONDS = 200_000_000;

    private static final int LONGEST_WAIT_MILLISECONDS = 10;
    private static final int RUNNING = -1;

    private static final ThreadGroup THREADS = new ThreadGroup("main") {
        @Override
        public void uncaughtException(Thread thread, Throwable error) {
            current.report(thread, error);
        }
    };

    private static ThreadMXBean clocks;

    private final String mainClass;
    private final String[] arguments;
    private final FileInputStream stdin = new FileInputStream("/dev/fd/0");
    private final FileOutputStream stdout = new FileOutputStream("/dev/fd/1", true);
    private final FileOutputStream stderr = new FileOutputStream("/dev/fd/2", true);
    private final Map<Thread, Long> cpuByThread = new ConcurrentHashMap<>();

    private volatile int ending = RUNNING;
    private volatile int exitStatus;
    private volatile int statusOfMain;
    private volatile boolean hasSpoiledTheJvm;

    Case(String mainClass, String[] arguments) throws IOException {
        this.mainClass = mainClass;
        this.arguments = arguments;
    }

    static void prepare() {
        clocks = ManagementFactory.getThreadMXBean();
    }

    void runAndReply(Channel channel) throws IOException, InterruptedException {
        current = this;
        Guard.reset();
        Guard.in = stdin.getFD();
        Guard.out = stdout.getFD();
        Guard.err = stderr.getFD();
        System.setIn(new BufferedInputStream(stdin));
        System.setOut(new PrintStream(new BufferedOutputStream(stdout), true));
        System.setErr(new PrintStream(new BufferedOutputStream(stderr), true));
        Thread main = new Thread(THREADS, this, "main");
        main.setContextClassLoader(new CaseLoader());
        main.start();
        awaitProgram(main, channel);
        end(Channel.FINISHED, statusOfMain);
        // The judge replaces this JVM if a thread ignores all of this for long.
        for (Thread[] left; (left = living()).length > 0; ) {
            for (Thread thread : left) {
                thread.interrupt();
            }
            left[0].join(1);
        }
        channel.reply(hasSpoiledTheJvm ? Channel.SPOILED : ending, exitStatus, cpuNanoseconds());
    }

    @Override
    public void run() {
        Thread thread = Thread.currentThread();
        try {
            Method main = thread.getContextClassLoader().loadClass(mainClass).getMethod("main", String[].class);
            main.setAccessible(true);
            main.invoke(null, (Object) arguments);
        } catch (InvocationTargetException wrapped) {
            fail(thread, wrapped.getCause());
        } catch (Throwable error) {
            fail(thread, error);
        } finally {
            cpuByThread.put(thread, clocks.getCurrentThreadCpuTime());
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

    /** Returns when a real JVM would exit, or the case has been ended. */
    private void awaitProgram(Thread main, Channel channel) throws IOException, InterruptedException {
        long cutoff = channel.cutoffNanoseconds > 0 ? channel.cutoffNanoseconds : Long.MAX_VALUE / 2;
        long spent = 0;
        for (Thread awaited = main; awaited != null && ending == RUNNING; awaited = firstNonDaemon()) {
            awaited.join(Math.max(1, Math.min(LONGEST_WAIT_MILLISECONDS, (cutoff - spent) / 1_000_000)));
            if (awaited == main && !main.isAlive()) {
                continue;
            }
            boolean wasOver = spent >= cutoff;
            spent = cpuNanoseconds();
            if (channel.isAskedToStop() || spent >= cutoff + GRACE_NANOSECONDS) {
                end(Channel.STOPPED, 0);
            } else if (spent >= cutoff && !wasOver) {
                beginGrace();
            }
        }
    }

    private synchronized void beginGrace() {
        Guard.stopAfter(ending == RUNNING ? GRACE_POLLS : 0);
    }

    private void fail(Thread thread, Throwable error) {
        statusOfMain = 1;
        if (ending == RUNNING) {
            thread.getUncaughtExceptionHandler().uncaughtException(thread, error);
        }
    }

    private void report(Thread thread, Throwable error) {
        if (ending == RUNNING) {
            // It may have struck inside a library class, and left that half initialised.
            hasSpoiledTheJvm |= error instanceof OutOfMemoryError;
            System.err.print("Exception in thread \"" + thread.getName() + "\" ");
            error.printStackTrace();
        }
    }

    private long cpuNanoseconds() {
        for (Thread thread : living()) {
            long spent = clocks.getThreadCpuTime(thread.getId());
            if (spent > 0) {
                cpuByThread.put(thread, spent);
            }
        }
        long total = 0;
        for (long spent : cpuByThread.values()) {
            total += spent;
        }
        return total;
    }

    private static Thread firstNonDaemon() {
        for (Thread thread : living()) {
            if (!thread.isDaemon()) {
                return thread;
            }
        }
        return null;
    }

    private static Thread[] living() {
        Thread[] threads = new Thread[THREADS.activeCount() + 8];
        return Arrays.copyOf(threads, THREADS.enumerate(threads));
    }
}
