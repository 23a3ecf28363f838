// Fault: counts from 1 in arrays of 1000, so it fails only when N or M is at its bound.
import java.util.*;

class Main {
    static final int MAX = 1000;

    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        int n = in.nextInt(), m = in.nextInt();
        int[][] wall = new int[MAX][], length = new int[MAX][];
        for (int r = 1; r <= n; r++) {
            wall[r] = new int[MAX];
            length[r] = new int[2 * MAX];
            String row = in.next();
            for (int c = 1; c <= m; c++) wall[r][c] = row.charAt(c - 1) - '0';
        }
        Deque<int[]> queue = new ArrayDeque<>();
        queue.add(new int[] {1, 1, 0});
        length[1][2] = 1;
        int answer = -1;
        while (answer < 0 && !queue.isEmpty()) {
            int[] now = queue.poll();
            int soFar = length[now[0]][2 * now[1] + now[2]];
            if (now[0] == n && now[1] == m) answer = soFar;
            for (int d = -1; d <= 2; d++) {
                int r = now[0] + d % 2, c = now[1] + (d - 1) % 2;
                if (r < 1 || r > n || c < 1 || c > m) continue;
                int broken = now[2] + wall[r][c];
                if (broken > 1 || length[r][2 * c + broken] > 0) continue;
                length[r][2 * c + broken] = soFar + 1;
                queue.add(new int[] {r, c, broken});
            }
        }
        System.out.println(answer);
    }
}
