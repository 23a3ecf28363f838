import java.io.*;
import java.util.*;

/** Everything that could carry over in a warm JVM. The first line of input picks one. */
public class Hazards {
    static final BufferedReader IN = new BufferedReader(new InputStreamReader(System.in));
    static final String CHOICE = line();
    static int runs;

    static String line() {
        try {
            return IN.readLine();
        } catch (IOException error) {
            throw new UncheckedIOException(error);
        }
    }

    static long shapes(int n) {
        long sum = 1L << 40;
        for (int i = 0; i < n; i++) {
            switch (i % 4) { case 0: continue; case 1: sum += 1000; break; case 2: sum ^= i; }
            switch (i * 1000) { case 3000: sum *= 3; break; case 90000: sum--; }
            try {
                do sum += new StringBuilder(i > 2 ? "ab" : "c").length(); while (sum % 3 != 0);
                sum /= i % 2;
            } catch (ArithmeticException error) {
                sum += error.getStackTrace().length > 0 ? error.getStackTrace()[0].getLineNumber() : 0;
            }
        }
        return sum;
    }

    static void pause(long milliseconds) {
        try {
            Thread.sleep(milliseconds);
        } catch (InterruptedException ignored) {
            return;
        }
    }

    static void branch() {
        try {
            branch(40);
        } catch (Throwable caught) {
            branch();
        }
    }

    static long branch(int depth) {
        return depth == 0 ? 1 : branch(depth - 1) + branch(depth - 1);
    }

    public static void main(String[] args) throws Exception {
        System.out.println(++runs + " " + Arrays.toString(args));
        List<long[]> kept = new LinkedList<>();
        switch (CHOICE) {
            case "shapes": System.out.println(shapes(12)); break;
            case "exit":
                try { System.exit(7); } catch (Throwable caught) { System.out.println("caught"); } finally { System.out.println("finally"); }
                break;
            case "close": System.in.close(); System.out.close(); System.out.println("lost"); break;
            case "replace": System.setOut(new PrintStream(new ByteArrayOutputStream())); System.setIn(null); break;
            case "unflushed": new PrintWriter(System.out).println("lost"); break;
            case "descriptors":
                System.out.println(new FileInputStream(FileDescriptor.in).read());
                try (OutputStream out = new FileOutputStream(FileDescriptor.out)) { out.write('d'); }
                break;
            case "late thread": new Thread(null, () -> { pause(20); System.out.println("late"); }, "solver", 1 << 26).start(); break;
            case "exit in a thread": new Thread(() -> System.exit(3)).start(); pause(20000); break;
            case "daemon":
                Thread daemon = new Thread(() -> { while (true) pause(20000); });
                daemon.setDaemon(true);
                daemon.start();
                break;
            case "throw": throw new IllegalStateException();
            case "exhaust the heap": while (true) kept.add(new long[4 << 20]);
            case "spin": while (true) {}
            case "allocate": while (true) kept.add(new long[1]);
            case "recurse": branch(); break;
            case "swallow": while (true) try { while (true) runs++; } catch (Throwable caught) { runs--; }
            case "spin in a thread": new Thread(() -> { while (true) runs++; }).start(); break;
            case "sleep": pause(20000); break;
            default: System.out.println(line());
        }
    }
}
