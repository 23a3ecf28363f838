// Searches outward from tank 1; a tank is fed by the one from which it is first seen.
#include <iostream>
#include <vector>
using namespace std;

int main() {
    ios::sync_with_stdio(false);
    int n;
    cin >> n;
    vector<vector<int>> joined(n + 1);
    for (int a, b; cin >> a >> b;) {
        joined[a].push_back(b);
        joined[b].push_back(a);
    }
    vector<int> feeder(n + 1), order{1};
    for (int i = 0; i < n; i++) {
        int tank = order[i];
        for (int next : joined[tank]) {
            if (next == feeder[tank]) continue;
            feeder[next] = tank;
            order.push_back(next);
        }
    }
    for (int tank = 2; tank <= n; tank++) cout << feeder[tank] << '\n';
}
