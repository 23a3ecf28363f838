// Fault: the table has no room for the empty prefix, so a sign of exactly 1000 letters overruns it.
import java.util.*;

class Main {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        char[] first = in.next().toCharArray(), second = in.next().toCharArray();
        int[] above = new int[1000];
        for (char letter : first) {
            int[] row = new int[1000];
            for (int j = 1; j <= second.length; j++)
                row[j] = letter == second[j - 1] ? above[j - 1] + 1 : Math.max(above[j], row[j - 1]);
            above = row;
        }
        System.out.println(above[second.length]);
    }
}
