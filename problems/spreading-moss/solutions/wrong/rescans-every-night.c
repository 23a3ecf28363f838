// Fault: looks over the whole yard once for each night, which is right but too slow.
#include <stdio.h>

// A mossy slab holds 1 + the night on which it was covered.
static int yard[1002][1002];

int main(void) {
    int m, n;
    if (scanf("%d %d", &m, &n) != 2) return 1;
    for (int y = 1; y <= n; y++)
        for (int x = 1; x <= m; x++)
            if (scanf("%d", &yard[y][x]) != 1) return 1;
    for (int night = 1;; night++) {
        int covered = 0, bare = 0;
        for (int y = 1; y <= n; y++) {
            for (int x = 1; x <= m; x++) {
                if (yard[y][x] != 0) continue;
                if (yard[y - 1][x] == night || yard[y + 1][x] == night ||
                    yard[y][x - 1] == night || yard[y][x + 1] == night) {
                    yard[y][x] = night + 1;
                    covered++;
                } else {
                    bare++;
                }
            }
        }
        if (covered == 0) {
            printf("%d\n", bare > 0 ? -1 : night - 1);
            return 0;
        }
    }
}
