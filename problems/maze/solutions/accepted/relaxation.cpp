// Sweeps the garden, shortening each plot's walk by way of its neighbours, until nothing changes.
#include <algorithm>
#include <iostream>
#include <string>
#include <vector>
using namespace std;

const int FAR = 1000000;

int main() {
    int n, m;
    cin >> n >> m;
    vector<string> garden(n);
    for (string& row : garden) cin >> row;
    vector<vector<int>> walk(n + 2, vector<int>(m + 2, FAR));
    walk[1][1] = 1;
    bool changed = true;
    auto relax = [&](int plot) {
        int y = plot / m + 1, x = plot % m + 1;
        if (garden[y - 1][x - 1] == '0') return;
        int offer = 1 + min({walk[y - 1][x], walk[y + 1][x], walk[y][x - 1], walk[y][x + 1]});
        if (offer >= walk[y][x]) return;
        walk[y][x] = offer;
        changed = true;
    };
    while (changed) {
        changed = false;
        for (int plot = 0; plot < n * m; plot++) relax(plot);
        for (int plot = n * m - 1; plot >= 0; plot--) relax(plot);
    }
    cout << walk[n][m] << '\n';
}
