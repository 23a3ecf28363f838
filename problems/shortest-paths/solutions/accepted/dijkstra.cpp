// Dijkstra's algorithm with a binary heap.
#include <climits>
#include <functional>
#include <iostream>
#include <queue>
#include <vector>
using namespace std;

int main() {
    ios::sync_with_stdio(false);
    int n, m, depot;
    cin >> n >> m >> depot;
    vector<vector<pair<int, int>>> roads(n + 1);
    for (int from, to, minutes; cin >> from >> to >> minutes;) roads[from].emplace_back(to, minutes);

    vector<int> soonest(n + 1, INT_MAX);
    priority_queue<pair<int, int>, vector<pair<int, int>>, greater<>> heap;
    heap.emplace(soonest[depot] = 0, depot);
    while (!heap.empty()) {
        auto [time, from] = heap.top();
        heap.pop();
        if (time > soonest[from]) continue;
        for (auto [to, minutes] : roads[from])
            if (time + minutes < soonest[to]) heap.emplace(soonest[to] = time + minutes, to);
    }
    for (int junction = 1; junction <= n; junction++) {
        if (soonest[junction] == INT_MAX) cout << "INF\n";
        else cout << soonest[junction] << '\n';
    }
}
