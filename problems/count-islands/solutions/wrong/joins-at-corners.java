// Fault: looks at all eight neighbours, so squares that only touch at a corner become one island.
import java.util.*;

class Main {
    static void sink(boolean[][] land, int x, int y) {
        land[x][y] = false;
        for (int nearX = x - 1; nearX <= x + 1; nearX++)
            for (int nearY = y - 1; nearY <= y + 1; nearY++)
                if (land[nearX][nearY]) sink(land, nearX, nearY);
    }

    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        for (int charts = in.nextInt(); charts > 0; charts--) {
            int m = in.nextInt(), n = in.nextInt(), islands = 0;
            boolean[][] land = new boolean[m + 2][n + 2];
            for (int k = in.nextInt(); k > 0; k--) land[in.nextInt() + 1][in.nextInt() + 1] = true;
            for (int x = 1; x <= m; x++) {
                for (int y = 1; y <= n; y++) {
                    if (!land[x][y]) continue;
                    sink(land, x, y);
                    islands++;
                }
            }
            System.out.println(islands);
        }
    }
}
