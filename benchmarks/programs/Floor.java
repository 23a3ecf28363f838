import java.io.ByteArrayInputStream;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;

/** The least cost of a Java run: a new class loader, with no confinement, limits or checking. */
class Floor {
    public static void main(String[] arguments) throws Exception {
        byte[] input = System.in.readAllBytes();
        URL[] here = {Path.of(".").toUri().toURL()};
        long began = 0;
        // The first half only warms the JVM.
        int runs = Integer.parseInt(arguments[0]);
        for (int run = -runs; run < runs; run++) {
            if (run == 0) began = System.nanoTime();
            System.setIn(new ByteArrayInputStream(input));
            Method main = new URLClassLoader(here, null).loadClass("Main").getMethod("main", String[].class);
            main.setAccessible(true);
            main.invoke(null, (Object) new String[0]);
        }
        System.err.println((System.nanoTime() - began) / 1e9);
    }
}
