// Fault: backtracks over every walk, which is right but too slow in an open garden.
import java.util.*;

class Main {
    static char[][] garden;
    static int best = Integer.MAX_VALUE;

    static void visit(int y, int x, int walk) {
        if (y < 0 || y >= garden.length || x < 0 || x >= garden[y].length) return;
        if (garden[y][x] == '0' || walk >= best) return;
        if (y == garden.length - 1 && x == garden[y].length - 1) best = walk;
        garden[y][x] = '0';
        visit(y + 1, x, walk + 1);
        visit(y, x + 1, walk + 1);
        visit(y - 1, x, walk + 1);
        visit(y, x - 1, walk + 1);
        garden[y][x] = '1';
    }

    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        garden = new char[in.nextInt()][in.nextInt()];
        for (int y = 0; y < garden.length; y++) garden[y] = in.next().toCharArray();
        visit(0, 0, 1);
        System.out.println(best);
    }
}
