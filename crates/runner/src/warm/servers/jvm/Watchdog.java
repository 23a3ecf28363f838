package counterex.warm;

import java.io.IOException;
import java.util.concurrent.locks.LockSupport;

/** Looks in on the running case every few milliseconds, and sleeps while the JVM is idle. */
final class Watchdog {
    private final Channel channel;
    private final Thread thread = Thread.currentThread();
    private volatile boolean isResting;

    Watchdog(Channel channel) {
        this.channel = channel;
    }

    /** Called when a case has begun. */
    void wake() {
        if (isResting) {
            LockSupport.unpark(thread);
        }
    }

    void watch() throws IOException {
        for (Case previous = null; ; ) {
            Case latest = Case.current;
            if (latest == previous && (latest == null || latest.isOver())) {
                isResting = true;
                if (Case.current == latest) {
                    LockSupport.park();
                }
                isResting = false;
            } else {
                LockSupport.parkNanos(latest.inspect(channel));
                previous = latest;
            }
        }
    }
}
