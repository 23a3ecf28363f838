// Fault: fixes a junction's time when it first enters the heap, not when it leaves.
#include <cstdio>
#include <queue>
#include <vector>

std::vector<std::pair<int, int>> roads[20001];
bool reached[20001];
int soonest[20001];

int main() {
    int n, m, depot, u, v, w;
    if (scanf("%d %d %d", &n, &m, &depot) != 3) return 1;
    while (scanf("%d %d %d", &u, &v, &w) == 3) roads[u].push_back({v, w});
    std::priority_queue<std::pair<int, int>> heap;
    heap.push({0, depot});
    reached[depot] = true;
    while (!heap.empty()) {
        int from = heap.top().second;
        heap.pop();
        for (auto [to, minutes] : roads[from]) {
            if (reached[to]) continue;
            reached[to] = true;
            soonest[to] = soonest[from] + minutes;
            heap.push({-soonest[to], to});
        }
    }
    for (int i = 1; i <= n; i++) reached[i] ? printf("%d\n", soonest[i]) : puts("INF");
}
