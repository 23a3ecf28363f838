// Fault: keeps lengths in 16 bits, so it fails only on a route of more than 32,767 cells.
#include <cstdint>
#include <cstdio>
#include <deque>

struct Visit {
    int16_t row, column, breaks_left, length;
};

char grid[1002][1003];
bool seen[2][1002][1002];

int main() {
    int n, m;
    if (scanf("%d %d", &n, &m) != 2) return 1;
    for (int row = 1; row <= n; row++)
        if (scanf("%1000s", grid[row] + 1) != 1) return 1;
    std::deque<Visit> pending;
    auto offer = [&](int row, int column, int breaks_left, int length) {
        breaks_left -= grid[row][column] == '1';
        if (!grid[row][column] || breaks_left < 0 || seen[breaks_left][row][column]) return;
        seen[breaks_left][row][column] = true;
        pending.push_back({int16_t(row), int16_t(column), int16_t(breaks_left), int16_t(length)});
    };
    for (offer(1, 1, 1, 1); !pending.empty(); pending.pop_front()) {
        auto [row, column, breaks_left, length] = pending.front();
        if (row == n && column == m) break;
        offer(row, column + 1, breaks_left, length + 1);
        offer(row + 1, column, breaks_left, length + 1);
        offer(row, column - 1, breaks_left, length + 1);
        offer(row - 1, column, breaks_left, length + 1);
    }
    printf("%d\n", pending.empty() ? -1 : pending.front().length);
}
