// Fault: assumes that water always flows from the lower number to the higher.
#include <stdio.h>

static int feeder[100001];

int main(void) {
    int n, a, b;
    if (scanf("%d", &n) != 1) return 1;
    while (scanf("%d %d", &a, &b) == 2) {
        if (a < b) feeder[b] = a;
        else feeder[a] = b;
    }
    for (int tank = 2; tank <= n; tank++) printf("%d\n", feeder[tank]);
    return 0;
}
