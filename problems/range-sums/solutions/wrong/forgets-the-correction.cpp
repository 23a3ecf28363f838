// Fault: corrects the tree but not the entry, so a second correction starts from the old amount.
#include <cstdio>

int n;
long long entries[1000001], tree[1000001];

void add(int i, long long amount) {
    for (; i <= n; i += i & -i) tree[i] += amount;
}

long long total_to(int i) { return i ? tree[i] + total_to(i & (i - 1)) : 0; }

int main() {
    if (scanf("%d %*d %*d", &n) != 1) return 1;
    for (int i = 1; i <= n && scanf("%lld", entries + i) == 1; i++) add(i, entries[i]);
    int kind, i;
    long long value;
    while (scanf("%d %d %lld", &kind, &i, &value) == 3) {
        if (kind == 1) add(i, value - entries[i]);
        else printf("%lld\n", total_to(value) - total_to(i - 1));
    }
}
