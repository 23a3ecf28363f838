// Fault: stores the roads in an N by N matrix, which takes 1.6 GB for the largest town.
#include <algorithm>
#include <iostream>
#include <string>
#include <vector>
using namespace std;

const int NEVER = 1000000000;

int main() {
    int n, m, here;
    cin >> n >> m >> here;
    vector<vector<int>> road(n + 1, vector<int>(n + 1, NEVER));
    for (int u, v, w; cin >> u >> v >> w;) road[u][v] = min(road[u][v], w);
    // Junction 0 does not exist; it is chosen when no other is left.
    vector<int> time(n + 1, NEVER), settled(n + 1);
    time[here] = 0;
    while (here != 0) {
        settled[here] = true;
        int nearest = 0;
        for (int to = 1; to <= n; to++) {
            time[to] = min(time[to], time[here] + road[here][to]);
            if (!settled[to] && time[to] < time[nearest]) nearest = to;
        }
        here = nearest;
    }
    for (int to = 1; to <= n; to++) cout << (settled[to] ? to_string(time[to]) : "INF") << '\n';
}
