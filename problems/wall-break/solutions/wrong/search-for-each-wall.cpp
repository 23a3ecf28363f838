// Fault: removes each wall in turn and searches the whole grid again, which is right but too slow.
#include <algorithm>
#include <climits>
#include <iostream>
#include <string>
#include <vector>
using namespace std;

int n, m;
string cells;

int shortest() {
    vector<int> length(n * m, INT_MAX), order{0};
    length[0] = 1;
    for (size_t i = 0; i < order.size(); i++) {
        int cell = order[i];
        auto enter = [&](int next) {
            if (cells[next] == '1' || length[next] != INT_MAX) return;
            length[next] = length[cell] + 1;
            order.push_back(next);
        };
        if (cell % m > 0) enter(cell - 1);
        if (cell % m < m - 1) enter(cell + 1);
        if (cell / m > 0) enter(cell - m);
        if (cell / m < n - 1) enter(cell + m);
    }
    return length.back();
}

int main() {
    cin >> n >> m;
    for (string row; cin >> row;) cells += row;
    int best = shortest();
    for (char& cell : cells) {
        if (cell == '0') continue;
        cell = '0';
        best = min(best, shortest());
        cell = '1';
    }
    cout << (best == INT_MAX ? -1 : best) << '\n';
}
