// Fault: marks a state when it leaves the queue, so it is queued once for each shortest route to it.
import java.io.*;
import java.util.*;

class Main {
    record State(int row, int column, int broken, int length) {}

    public static void main(String[] args) throws IOException {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
        String[] grid = in.lines().skip(1).toArray(String[]::new);
        int n = grid.length, m = grid[0].length();
        int[][] steps = {{0, 1}, {1, 0}, {0, -1}, {-1, 0}};
        boolean[][][] visited = new boolean[2][n][m];
        Queue<State> queue = new LinkedList<>();
        queue.add(new State(0, 0, 0, 1));
        while (!queue.isEmpty()) {
            State now = queue.poll();
            visited[now.broken][now.row][now.column] = true;
            if (now.row == n - 1 && now.column == m - 1) {
                System.out.println(now.length);
                return;
            }
            for (int[] step : steps) {
                int r = now.row + step[0], c = now.column + step[1];
                if (r < 0 || r >= n || c < 0 || c >= m) continue;
                int broken = now.broken + grid[r].charAt(c) - '0';
                if (broken > 1 || visited[broken][r][c]) continue;
                queue.add(new State(r, c, broken, now.length + 1));
            }
        }
        System.out.println(-1);
    }
}
