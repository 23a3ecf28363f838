// Fault: fills the table upward, so one parcel can be taken many times.
#include <stdio.h>

static int best[100001];

int main(void) {
    int n, capacity, weight, fee;
    if (scanf("%d %d", &n, &capacity) != 2) return 1;
    while (scanf("%d %d", &weight, &fee) == 2)
        for (int room = weight; room <= capacity; room++)
            if (best[room - weight] + fee > best[room]) best[room] = best[room - weight] + fee;
    printf("%d\n", best[capacity]);
    return 0;
}
