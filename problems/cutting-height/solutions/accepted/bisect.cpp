// Binary search on the blade's height: a higher blade never carries off more.
#include <algorithm>
#include <iostream>
#include <vector>
using namespace std;

int main() {
    ios::sync_with_stdio(false);
    long long n, needed;
    cin >> n >> needed;
    vector<int> heights(n);
    for (int& height : heights) cin >> height;
    int enough = 0, too_high = *max_element(heights.begin(), heights.end());
    while (too_high - enough > 1) {
        int blade = enough + (too_high - enough) / 2;
        long long carried = 0;
        for (int height : heights) carried += max(height - blade, 0);
        if (carried >= needed) enough = blade;
        else too_high = blade;
    }
    cout << enough << '\n';
}
