// Fault: marks a plot when it leaves the queue, so it is queued once for each shortest walk to it.
#include <array>
#include <cstdio>
#include <queue>

int gravel[102][102];

int main() {
    int n, m;
    if (scanf("%d %d", &n, &m) != 2) return 1;
    for (int y = 1; y <= n; y++)
        for (int x = 1; x <= m; x++)
            if (scanf("%1d", &gravel[y][x]) != 1) return 1;
    std::queue<std::array<int, 3>> pending;
    for (pending.push({1, 1, 1});; pending.pop()) {
        auto [y, x, walk] = pending.front();
        if (y == n && x == m) {
            printf("%d\n", walk);
            return 0;
        }
        gravel[y][x] = 0;
        if (gravel[y + 1][x]) pending.push({y + 1, x, walk + 1});
        if (gravel[y][x + 1]) pending.push({y, x + 1, walk + 1});
        if (gravel[y - 1][x]) pending.push({y - 1, x, walk + 1});
        if (gravel[y][x - 1]) pending.push({y, x - 1, walk + 1});
    }
}
