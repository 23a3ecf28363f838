// Binary search on the blade's height: a higher blade never carries off more.
#include <algorithm>
#include <cstdio>
#include <vector>
using namespace std;

// Several times faster than scanf on a million numbers.
int read_number() {
    int number = 0, next = getchar_unlocked();
    while (next != EOF && next < '0') next = getchar_unlocked();
    for (; next >= '0'; next = getchar_unlocked()) number = number * 10 + (next - '0');
    return number;
}

int main() {
    int n = read_number(), needed = read_number();
    vector<int> heights(n);
    for (int& height : heights) height = read_number();
    int enough = 0, too_high = *max_element(heights.begin(), heights.end());
    while (too_high - enough > 1) {
        int blade = enough + (too_high - enough) / 2;
        long long carried = 0;
        for (int height : heights) carried += max(height - blade, 0);
        if (carried >= needed) enough = blade;
        else too_high = blade;
    }
    printf("%d\n", enough);
}
