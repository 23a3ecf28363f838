// Fault: assumes that moving only right and down is always enough, and prints N + M - 1.
#include <stdio.h>

int main(void) {
    int n, m;
    if (scanf("%d %d", &n, &m) != 2) return 1;
    printf("%d\n", n + m - 1);
    return 0;
}
