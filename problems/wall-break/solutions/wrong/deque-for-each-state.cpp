// Fault: builds the graph with a deque for each state; at some 600 bytes apiece, memory runs out.
#include <deque>
#include <iostream>
#include <vector>
using namespace std;

int main() {
    int n, m;
    cin >> n >> m;
    // A state is 2 * cell + (whether a wall has been broken).
    vector<deque<int>> successors(2 * n * m);
    for (int cell = 0; cell < n * m; cell++) {
        char kind;
        cin >> kind;
        auto link = [&](int from) {
            successors[2 * from].push_back(2 * cell + (kind == '1'));
            if (kind == '0') successors[2 * from + 1].push_back(2 * cell + 1);
        };
        if (cell >= m) link(cell - m);
        if (cell + m < n * m) link(cell + m);
        if (cell % m != 0) link(cell - 1);
        if ((cell + 1) % m != 0) link(cell + 1);
    }
    vector<int> length(2 * n * m);
    deque<int> pending{0};
    length[0] = 1;
    while (!pending.empty() && pending.front() / 2 != n * m - 1) {
        int state = pending.front();
        pending.pop_front();
        for (int next : successors[state]) {
            if (length[next]) continue;
            length[next] = length[state] + 1;
            pending.push_back(next);
        }
    }
    cout << (pending.empty() ? -1 : length[pending.front()]) << '\n';
}
