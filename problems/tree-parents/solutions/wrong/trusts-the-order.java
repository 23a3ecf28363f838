// Fault: assumes that one end of each pipe has been reached by the pipes listed before it.
import java.util.*;

class Main {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        int n = in.nextInt();
        int[] feeder = new int[n + 1];
        feeder[1] = 1;
        while (in.hasNextInt()) {
            int a = in.nextInt(), b = in.nextInt();
            if (feeder[a] != 0) feeder[b] = a;
            else feeder[a] = b;
        }
        StringBuilder lines = new StringBuilder();
        for (int tank = 2; tank <= n; tank++) lines.append(feeder[tank]).append('\n');
        System.out.print(lines);
    }
}
