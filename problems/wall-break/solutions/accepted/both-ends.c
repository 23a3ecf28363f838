// Searches from both ends, entering walls but never leaving them, and joins the two at any cell.
#include <stdio.h>

#define MAX 1000

static const int DR[4] = {0, 1, 0, -1}, DC[4] = {1, 0, -1, 0};
static int n, m;
static char grid[MAX][MAX + 1];
static int from_start[MAX * MAX], from_goal[MAX * MAX], queue[MAX * MAX];

static void search(int source, int *length) {
    int head = 0, tail = 0;
    length[source] = 1;
    queue[tail++] = source;
    while (head < tail) {
        int cell = queue[head++];
        for (int d = 0; d < 4; d++) {
            int r = cell / m + DR[d], c = cell % m + DC[d];
            if (r < 0 || r >= n || c < 0 || c >= m || length[r * m + c]) continue;
            length[r * m + c] = length[cell] + 1;
            if (grid[r][c] == '0') queue[tail++] = r * m + c;
        }
    }
}

int main(void) {
    if (scanf("%d %d", &n, &m) != 2) return 1;
    for (int r = 0; r < n; r++)
        if (scanf("%1000s", grid[r]) != 1) return 1;
    search(0, from_start);
    search(n * m - 1, from_goal);
    int best = -1;
    for (int cell = 0; cell < n * m; cell++) {
        if (!from_start[cell] || !from_goal[cell]) continue;
        int length = from_start[cell] + from_goal[cell] - 1;
        if (best < 0 || length < best) best = length;
    }
    printf("%d\n", best);
    return 0;
}
