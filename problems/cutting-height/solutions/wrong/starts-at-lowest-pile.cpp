// Fault: searches between the lowest and the tallest pile, though the blade may have to go lower.
#include <algorithm>
#include <cstdio>

int heights[1000000];

int main() {
    int n, needed;
    if (scanf("%d %d", &n, &needed) != 2) return 1;
    for (int i = 0; i < n; i++)
        if (scanf("%d", heights + i) != 1) return 1;
    std::sort(heights, heights + n);
    int low = heights[0], high = heights[n - 1];
    while (low < high) {
        int blade = (low + high + 1) / 2;
        long long carried = 0;
        for (int i = n - 1; heights[i] > blade; i--) carried += heights[i] - blade;
        if (carried < needed) high = blade - 1;
        else low = blade;
    }
    printf("%d\n", low);
}
