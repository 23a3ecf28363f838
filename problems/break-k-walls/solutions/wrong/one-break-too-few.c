// Fault: 0 stands for "not visited" and for "no charges left", so the last charge is never used.
#include <stdio.h>

#define SIDE 1002

static char cells[SIDE * SIDE], most_charges[SIDE * SIDE];
static struct visit {
    int cell, charges, length;
} queue[10 * 1000 * 1000];

int main(void) {
    int n, m, k, answer = -1;
    if (scanf("%d %d %d", &n, &m, &k) != 3) return 1;
    for (int row = 1; row <= n; row++)
        if (scanf("%1000s", cells + row * SIDE) != 1) return 1;
    const int steps[4] = {1, SIDE, -1, -SIDE};
    struct visit *end = queue;
    *end++ = (struct visit){SIDE, k, 1};
    most_charges[SIDE] = k;
    for (struct visit *now = queue; now < end && answer < 0; now++) {
        if (now->cell == n * SIDE + m - 1) answer = now->length;
        for (int d = 0; d < 4; d++) {
            int cell = now->cell + steps[d], charges = now->charges - (cells[cell] == '1');
            if (!cells[cell] || charges <= most_charges[cell]) continue;
            most_charges[cell] = charges;
            *end++ = (struct visit){cell, charges, now->length + 1};
        }
    }
    printf("%d\n", answer);
    return 0;
}
