package counterex.warm;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.Map;

/** The threads of one case, and their CPU time. The JVM's compiler and collector are not counted. */
final class Threads {
    static final ThreadGroup GROUP = new ThreadGroup("main") {
        @Override
        public void uncaughtException(Thread thread, Throwable error) {
            Case.current.report(thread, error);
        }
    };

    private static final ThreadMXBean CLOCKS = findClocks();

    private final Map<Thread, Long> lastReadings = new IdentityHashMap<>(4);
    /** The host's thread serves every case, so its clock does not start at zero. */
    private final long earlierNanoseconds = CLOCKS.getCurrentThreadCpuTime();

    synchronized long cpuNanoseconds() {
        for (Thread thread : living()) {
            long reading = CLOCKS.getThreadCpuTime(thread.getId());
            if (reading > 0) {
                lastReadings.put(thread, reading);
            }
        }
        long total = -earlierNanoseconds;
        for (long reading : lastReadings.values()) {
            total += reading;
        }
        return total;
    }

    static void interruptAll() {
        for (Thread thread : living()) {
            thread.interrupt();
        }
    }

    /** Another thread than the caller's, or null. */
    static Thread another(boolean mayBeDaemon) {
        for (Thread thread : living()) {
            if (thread != Thread.currentThread() && (mayBeDaemon || !thread.isDaemon())) {
                return thread;
            }
        }
        return null;
    }

    /** The public way loads every kind of bean, which takes nearly as long as starting the JVM. */
    private static ThreadMXBean findClocks() {
        try {
            Class<?> helper = Class.forName("sun.management.ManagementFactoryHelper");
            return (ThreadMXBean) helper.getMethod("getThreadMXBean").invoke(null);
        } catch (ReflectiveOperationException moved) {
            return ManagementFactory.getThreadMXBean();
        }
    }

    private static Thread[] living() {
        for (int room = 4; ; room *= 4) {
            Thread[] threads = new Thread[room];
            int count = GROUP.enumerate(threads);
            if (count < room) {
                return Arrays.copyOf(threads, count);
            }
        }
    }
}
