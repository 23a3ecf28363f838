// Fault: has room for 10 counts of broken walls, though from 0 to 10 there are 11.
import java.util.*;

class Main {
    public static void main(String[] args) {
        Scanner scanner = new Scanner(System.in);
        int n = scanner.nextInt(), m = scanner.nextInt(), k = scanner.nextInt();
        String[] rows = scanner.tokens().toArray(String[]::new);
        int[][] length = new int[10][n * m];
        length[0][0] = 1;
        for (Queue<Integer> states = new ArrayDeque<>(List.of(0)); !states.isEmpty(); ) {
            int state = states.poll(), cell = state / 16, spent = state % 16;
            if (cell == n * m - 1) {
                System.out.println(length[spent][cell]);
                return;
            }
            for (int side = 1; side < 9; side += 2) {
                int y = cell / m + side / 3 - 1, x = cell % m + side % 3 - 1;
                if (y < 0 || y >= n || x < 0 || x >= m) continue;
                int broken = spent + rows[y].charAt(x) - '0';
                if (broken > k || length[broken][y * m + x] > 0) continue;
                length[broken][y * m + x] = length[spent][cell] + 1;
                states.add((y * m + x) * 16 + broken);
            }
        }
        System.out.println(-1);
    }
}
