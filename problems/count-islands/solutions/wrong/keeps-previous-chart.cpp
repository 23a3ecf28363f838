// Fault: clears the visited squares between charts, but not the land.
#include <cstring>
#include <iostream>
using namespace std;

int m, n;
bool land[50][50], visited[50][50];

void explore(int x, int y) {
    if (x < 0 || x >= m || y < 0 || y >= n || !land[x][y] || visited[x][y]) return;
    visited[x][y] = true;
    for (int step : {-1, 1}) {
        explore(x + step, y);
        explore(x, y + step);
    }
}

int main() {
    int charts, k;
    for (cin >> charts; charts > 0; charts--) {
        memset(visited, 0, sizeof visited);
        for (cin >> m >> n >> k; k > 0; k--) {
            int x, y;
            cin >> x >> y;
            land[x][y] = true;
        }
        int islands = 0;
        for (int x = 0; x < m; x++) {
            for (int y = 0; y < n; y++) {
                islands += land[x][y] && !visited[x][y];
                explore(x, y);
            }
        }
        cout << islands << '\n';
    }
}
