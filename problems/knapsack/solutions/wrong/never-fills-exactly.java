// Fault: tests "room > weight", so it misses every load that fills the van exactly.
import java.util.*;

class Main {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        int parcels = in.nextInt();
        int[] best = new int[in.nextInt() + 1];
        for (int parcel = 0; parcel < parcels; parcel++) {
            int weight = in.nextInt(), fee = in.nextInt();
            for (int room = best.length - 1; room > weight; room--)
                best[room] = Math.max(best[room], best[room - weight] + fee);
        }
        System.out.println(best[best.length - 1]);
    }
}
