// Breadth-first search that enters a cell again only with fewer walls broken than ever before.
import java.io.*;
import java.util.*;

class Main {
    static final int[] DOWN = {0, 1, 0, -1}, RIGHT = {1, 0, -1, 0};

    record Visit(int row, int column, int broken, int length) {}

    public static void main(String[] args) throws IOException {
        BufferedReader reader = new BufferedReader(new InputStreamReader(System.in));
        int k = Integer.parseInt(reader.readLine().split(" ")[2]);
        byte[][] grid = reader.lines().map(String::getBytes).toArray(byte[][]::new);
        int n = grid.length, m = grid[0].length;
        byte[] fewest = new byte[n * m];
        Arrays.fill(fewest, 1, n * m, (byte) (k + 1));
        Queue<Visit> visits = new ArrayDeque<>();
        Visit now = new Visit(0, 0, 0, 1);
        for (; now != null && now.row * m + now.column != n * m - 1; now = visits.poll()) {
            for (int d = 0; d < 4; d++) {
                int row = now.row + DOWN[d], column = now.column + RIGHT[d];
                if (row < 0 || row >= n || column < 0 || column >= m) continue;
                int broken = now.broken + grid[row][column] - '0';
                if (broken >= fewest[row * m + column]) continue;
                fewest[row * m + column] = (byte) broken;
                visits.add(new Visit(row, column, broken, now.length + 1));
            }
        }
        System.out.println(now == null ? -1 : now.length);
    }
}
