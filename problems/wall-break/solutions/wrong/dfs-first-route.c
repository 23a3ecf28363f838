// Fault: depth-first search takes the first route that it finds to be the shortest.
#include <stdio.h>

static int n, m;
static char grid[1000][1001], visited[1000][1000][2];

// The cells from here to the goal, or 0 if there is no way.
static int visit(int r, int c, int broken) {
    if (r < 0 || r >= n || c < 0 || c >= m) return 0;
    broken += grid[r][c] == '1';
    if (broken > 1 || visited[r][c][broken]) return 0;
    if (r == n - 1 && c == m - 1) return 1;
    visited[r][c][broken] = 1;
    int rest = visit(r, c + 1, broken);
    if (!rest) rest = visit(r + 1, c, broken);
    if (!rest) rest = visit(r, c - 1, broken);
    if (!rest) rest = visit(r - 1, c, broken);
    return rest ? rest + 1 : 0;
}

int main(void) {
    if (scanf("%d %d", &n, &m) != 2) return 1;
    for (int r = 0; r < n; r++)
        if (scanf("%1000s", grid[r]) != 1) return 1;
    int length = visit(0, 0, 0);
    printf("%d\n", length ? length : -1);
    return 0;
}
