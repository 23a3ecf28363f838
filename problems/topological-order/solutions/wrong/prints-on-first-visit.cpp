// Fault: does a job as soon as any one of the jobs before it is done, not all of them.
#include <cstdio>
#include <vector>

std::vector<int> followers[32001];
bool must_wait[32001], done[32001];

void run(int job) {
    if (done[job]) return;
    done[job] = true;
    printf("%d ", job);
    for (int next : followers[job]) run(next);
}

int main() {
    int n, m, before, after;
    if (scanf("%d %d", &n, &m) != 2) return 1;
    while (scanf("%d %d", &before, &after) == 2) {
        followers[before].push_back(after);
        must_wait[after] = true;
    }
    for (int job = 1; job <= n; job++)
        if (!must_wait[job]) run(job);
    puts("");
}
