// Sinks one whole island at a time, and counts how often that can be done.
#include <iostream>
using namespace std;

// Counts from 1, so that there is water all round. Sinking leaves it clear for the next chart.
bool land[52][52];

bool sink(int x, int y) {
    if (!land[x][y]) return false;
    land[x][y] = false;
    sink(x - 1, y);
    sink(x + 1, y);
    sink(x, y - 1);
    sink(x, y + 1);
    return true;
}

int main() {
    ios::sync_with_stdio(false);
    int charts;
    cin >> charts;
    while (charts--) {
        int m, n, k, islands = 0;
        cin >> m >> n >> k;
        for (int x, y; k-- && cin >> x >> y;) land[x + 1][y + 1] = true;
        for (int x = 1; x <= m; x++)
            for (int y = 1; y <= n; y++) islands += sink(x, y);
        cout << islands << '\n';
    }
}
