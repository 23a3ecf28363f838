package counterex.warm;

import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Defines the program's classes anew, which gives one case its own static fields. */
final class CaseLoader extends ClassLoader {
    private static final Map<String, byte[]> OWN = new ConcurrentHashMap<>();
    private static final Map<String, Class<?>> SHARED = new ConcurrentHashMap<>();

    CaseLoader() {
        super(CaseLoader.class.getClassLoader());
    }

    static void readClasses(DataInputStream setup) throws IOException {
        for (int remaining = setup.readInt(); remaining > 0; remaining--) {
            String name = setup.readUTF();
            byte[] bytes = new byte[setup.readInt()];
            setup.readFully(bytes);
            OWN.put(name, bytes);
        }
    }

    @Override
    protected synchronized Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        Class<?> shared = SHARED.get(name);
        if (shared != null) {
            return shared;
        }
        if (!OWN.containsKey(name) && keepsInputState(name)) {
            OWN.put(name, readLibraryClass(name));
        }
        byte[] bytes = OWN.get(name);
        if (bytes == null) {
            shared = getParent().loadClass(name);
            SHARED.put(name, shared);
            return shared;
        }
        Class<?> loaded = findLoadedClass(name);
        return loaded != null ? loaded : defineClass(name, bytes, 0, bytes.length);
    }

    /** Kotlin's {@code readLine} keeps its reader in a static field. */
    private static boolean keepsInputState(String name) {
        return name.startsWith("kotlin.io.Console") || name.startsWith("kotlin.io.LineReader");
    }

    private byte[] readLibraryClass(String name) throws ClassNotFoundException {
        try (InputStream file = getParent().getResourceAsStream(name.replace('.', '/') + ".class")) {
            if (file == null) {
                throw new ClassNotFoundException(name);
            }
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            byte[] buffer = new byte[8192];
            for (int length; (length = file.read(buffer)) > 0; ) {
                bytes.write(buffer, 0, length);
            }
            return bytes.toByteArray();
        } catch (IOException cause) {
            throw new ClassNotFoundException(name, cause);
        }
    }
}
