// Breadth-first search over (row, column, whether a wall has been broken).
import java.io.*;
import java.util.*;

class Main {
    static final int[] DR = {0, 1, 0, -1}, DC = {1, 0, -1, 0};

    static int shortest(char[][] grid, int n, int m) {
        boolean[][][] visited = new boolean[2][n][m];
        ArrayDeque<int[]> queue = new ArrayDeque<>();
        queue.add(new int[] {0, 0, 0, 1});
        visited[0][0][0] = true;
        while (!queue.isEmpty()) {
            int[] now = queue.poll();
            if (now[0] == n - 1 && now[1] == m - 1) return now[3];
            for (int d = 0; d < 4; d++) {
                int r = now[0] + DR[d], c = now[1] + DC[d];
                if (r < 0 || r >= n || c < 0 || c >= m) continue;
                int broken = now[2] + grid[r][c] - '0';
                if (broken > 1 || visited[broken][r][c]) continue;
                visited[broken][r][c] = true;
                queue.add(new int[] {r, c, broken, now[3] + 1});
            }
        }
        return -1;
    }

    public static void main(String[] args) throws IOException {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
        StringTokenizer size = new StringTokenizer(in.readLine());
        int n = Integer.parseInt(size.nextToken()), m = Integer.parseInt(size.nextToken());
        char[][] grid = new char[n][];
        for (int r = 0; r < n; r++) grid[r] = in.readLine().toCharArray();
        System.out.println(shortest(grid, n, m));
    }
}
