// Fault: one visited array for both wall states, so an early break shuts out a route that saved it.
#include <iostream>
#include <queue>
#include <string>
#include <tuple>
using namespace std;

string grid[1000];
int length[1000][1000];

int main() {
    int n, m;
    cin >> n >> m;
    for (int r = 0; r < n; r++) cin >> grid[r];
    queue<tuple<int, int, bool>> pending;
    pending.emplace(0, 0, false);
    length[0][0] = 1;
    for (; !pending.empty(); pending.pop()) {
        auto [row, column, broken] = pending.front();
        for (auto [down, right] : {pair{0, 1}, {1, 0}, {0, -1}, {-1, 0}}) {
            int r = row + down, c = column + right;
            if (r < 0 || r >= n || c < 0 || c >= m || length[r][c]) continue;
            bool wall = grid[r][c] == '1';
            if (wall && broken) continue;
            length[r][c] = length[row][column] + 1;
            pending.emplace(r, c, broken || wall);
        }
    }
    cout << (length[n - 1][m - 1] ? length[n - 1][m - 1] : -1) << '\n';
}
