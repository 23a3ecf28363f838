// Fault: a match extends the better neighbour, not the diagonal, so a letter can be used twice.
#include <stdio.h>

static char first[1001], second[1001];
static int best[1001];

int main(void) {
    if (scanf("%1000s %1000s", first, second) != 2) return 1;
    int j = 0;
    for (int i = 0; first[i]; i++) {
        for (j = 0; second[j]; j++) {
            if (best[j] > best[j + 1]) best[j + 1] = best[j];
            best[j + 1] += first[i] == second[j];
        }
    }
    printf("%d\n", best[j]);
    return 0;
}
