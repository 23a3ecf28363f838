// Fault: adds up the sand in an int, which overflows when there are several tall piles.
import java.io.*;

class Main {
    static final StreamTokenizer IN =
            new StreamTokenizer(new BufferedReader(new InputStreamReader(System.in)));

    static int next() throws IOException {
        IN.nextToken();
        return (int) IN.nval;
    }

    public static void main(String[] args) throws IOException {
        int[] heights = new int[next()];
        int needed = next(), blade = 0;
        for (int i = 0; i < heights.length; i++) heights[i] = next();
        for (int step = 1 << 29; step > 0; step /= 2) {
            int carried = 0;
            for (int height : heights) carried += Math.max(height - blade - step, 0);
            if (carried >= needed) blade += step;
        }
        System.out.println(blade);
    }
}
