// Fault: keeps the entries as longs, but reads the amount of a correction as an int.
import java.io.*;

class Main {
    public static void main(String[] args) throws IOException {
        BufferedReader lines = new BufferedReader(new InputStreamReader(System.in));
        int n = Integer.parseInt(lines.readLine().split(" ")[0]);
        long[] tree = new long[2 * n];
        for (int i = 0; i < n; i++) tree[n + i] = Long.parseLong(lines.readLine());
        for (int i = n - 1; i > 0; i--) tree[i] = tree[2 * i] + tree[2 * i + 1];
        StringBuilder totals = new StringBuilder();
        for (String line; (line = lines.readLine()) != null; ) {
            String[] event = line.split(" ");
            int node = n + Integer.parseInt(event[1]) - 1, value = Integer.parseInt(event[2]);
            if (event[0].equals("1")) {
                for (tree[node] = value; node > 1; node /= 2)
                    tree[node / 2] = tree[node] + tree[node ^ 1];
            } else {
                long total = 0;
                for (int end = n + value; node < end; node /= 2, end /= 2) {
                    if (node % 2 == 1) total += tree[node++];
                    if (end % 2 == 1) total += tree[--end];
                }
                totals.append(total).append('\n');
            }
        }
        System.out.print(totals);
    }
}
