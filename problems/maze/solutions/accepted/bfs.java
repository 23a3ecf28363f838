// Breadth-first search on a garden that is ringed with hedge and laid out in one array.
import java.util.*;

class Main {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        int n = in.nextInt(), m = in.nextInt(), stride = m + 1;
        char[] plots = new char[(n + 2) * stride];
        for (int row = 1; row <= n; row++) in.next().getChars(0, m, plots, row * stride);
        int[] walk = new int[plots.length];
        walk[stride] = 1;
        Queue<Integer> queue = new ArrayDeque<>(List.of(stride));
        while (!queue.isEmpty()) {
            int here = queue.poll();
            for (int next : new int[] {here + 1, here + stride, here - 1, here - stride}) {
                if (plots[next] != '1' || walk[next] > 0) continue;
                walk[next] = walk[here] + 1;
                queue.add(next);
            }
        }
        System.out.println(walk[n * stride + m - 1]);
    }
}
