// The lightest load that earns each total fee; the answer is the highest fee whose load fits.
import java.util.*;

class Main {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        int n = in.nextInt(), capacity = in.nextInt();
        int[] lightest = new int[1000 * n + 1];
        Arrays.fill(lightest, 1, lightest.length, capacity + 1);
        int best = 0;
        while (in.hasNextInt()) {
            int weight = in.nextInt(), fee = in.nextInt();
            for (int earned = best; earned >= 0; earned--) {
                int load = lightest[earned] + weight;
                if (load >= lightest[earned + fee]) continue;
                lightest[earned + fee] = load;
                best = Math.max(best, earned + fee);
            }
        }
        System.out.println(best);
    }
}
