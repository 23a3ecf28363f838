// Fault: the row buffer has no room for the newline, so rows of exactly 1000 cells are misread.
#include <stdio.h>

struct state {
    short r, c, broken;
};

static char grid[1000][1001];
static int length[1000][1000][2];
static struct state queue[2 * 1000 * 1000];

int main(void) {
    int n, m, tail = 1;
    if (scanf("%d %d ", &n, &m) != 2) return 1;
    for (int r = 0; r < n; r++)
        if (!fgets(grid[r], sizeof grid[r], stdin)) return 1;
    length[0][0][0] = 1;
    for (int head = 0; head < tail; head++) {
        struct state now = queue[head];
        int so_far = length[now.r][now.c][now.broken];
        if (now.r == n - 1 && now.c == m - 1) {
            printf("%d\n", so_far);
            return 0;
        }
        for (int d = 0; d < 4; d++) {
            int r = now.r + (d == 0) - (d == 1), c = now.c + (d == 2) - (d == 3);
            if (r < 0 || r >= n || c < 0 || c >= m) continue;
            int broken = now.broken + (grid[r][c] != '0');
            if (broken > 1 || length[r][c][broken]) continue;
            length[r][c][broken] = so_far + 1;
            queue[tail++] = (struct state){r, c, broken};
        }
    }
    puts("-1");
    return 0;
}
