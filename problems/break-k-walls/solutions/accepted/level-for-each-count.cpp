// Breadth-first search over (cell, walls broken), with a bit for each state that has been seen.
#include <cstdint>
#include <iostream>
#include <string>
#include <utility>
#include <vector>
using namespace std;

int main() {
    ios::sync_with_stdio(false);
    int n, m, k;
    cin >> n >> m >> k;
    const int stride = m + 1, goal = n * stride + m - 1;
    string cells(stride, 'x');
    for (string row; cin >> row;) cells += row + 'x';
    cells.append(stride, 'x');

    vector<uint16_t> seen(cells.size());
    vector<pair<int, int>> layer{{stride, 0}}, next;
    for (int length = 1; !layer.empty(); length++) {
        for (auto [here, so_far] : layer) {
            if (here == goal) {
                cout << length << '\n';
                return 0;
            }
            for (int cell : {here + 1, here + stride, here - 1, here - stride}) {
                int broken = so_far + (cells[cell] == '1');
                if (cells[cell] == 'x' || broken > k || (seen[cell] >> broken & 1)) continue;
                seen[cell] |= 1 << broken;
                next.emplace_back(cell, broken);
            }
        }
        layer.swap(next);
        next.clear();
    }
    cout << "-1\n";
}
