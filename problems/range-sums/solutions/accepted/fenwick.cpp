// A Fenwick tree of prefix sums.
#include <iostream>
#include <vector>
using namespace std;

int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    int n, corrections, questions;
    cin >> n >> corrections >> questions;
    vector<long long> entries(n + 1), tree(n + 1);
    for (int i = 1; i <= n; i++) {
        cin >> entries[i];
        tree[i] += entries[i];
        if (int parent = i + (i & -i); parent <= n) tree[parent] += tree[i];
    }
    auto total_to = [&](long long last) {
        long long total = 0;
        for (; last > 0; last -= last & -last) total += tree[last];
        return total;
    };
    for (long long kind, a, b; cin >> kind >> a >> b;) {
        if (kind == 1) {
            for (long long i = a; i <= n; i += i & -i) tree[i] += b - entries[a];
            entries[a] = b;
        } else {
            cout << total_to(b) - total_to(a - 1) << '\n';
        }
    }
}
