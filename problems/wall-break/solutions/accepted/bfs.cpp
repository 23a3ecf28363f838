// Breadth-first search over (row, column, whether a wall has been broken).
#include <iostream>
#include <queue>
#include <string>
#include <vector>
using namespace std;

struct State {
    int r, c, broken, length;
};

const int DR[4] = {0, 1, 0, -1}, DC[4] = {1, 0, -1, 0};
bool visited[1000][1000][2];

int shortest(const vector<string>& grid, int n, int m) {
    queue<State> pending;
    pending.push({0, 0, 0, 1});
    visited[0][0][0] = true;
    while (!pending.empty()) {
        State now = pending.front();
        pending.pop();
        if (now.r == n - 1 && now.c == m - 1) return now.length;
        for (int d = 0; d < 4; d++) {
            int r = now.r + DR[d], c = now.c + DC[d];
            if (r < 0 || r >= n || c < 0 || c >= m) continue;
            int broken = now.broken + (grid[r][c] == '1');
            if (broken > 1 || visited[r][c][broken]) continue;
            visited[r][c][broken] = true;
            pending.push({r, c, broken, now.length + 1});
        }
    }
    return -1;
}

int main() {
    ios::sync_with_stdio(false);
    int n, m;
    cin >> n >> m;
    vector<string> grid(n);
    for (string& row : grid) cin >> row;
    cout << shortest(grid, n, m) << '\n';
}
