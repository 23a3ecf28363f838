// One breadth-first search that starts from every mossy slab at once.
#include <iostream>
#include <vector>
using namespace std;

int main() {
    ios::sync_with_stdio(false);
    int m, n;
    cin >> m >> n;
    const int stride = m + 1;
    // A mossy slab holds 1 + the night on which it was covered.
    vector<int> yard((n + 2) * stride, -1), mossy;
    int bare = 0;
    for (int row = 1; row <= n; row++) {
        for (int slab = row * stride; slab < row * stride + m; slab++) {
            cin >> yard[slab];
            if (yard[slab] == 1) mossy.push_back(slab);
            bare += yard[slab] == 0;
        }
    }
    for (size_t i = 0; i < mossy.size(); i++) {
        int here = mossy[i];
        for (int slab : {here - 1, here + 1, here - stride, here + stride}) {
            if (yard[slab] != 0) continue;
            yard[slab] = yard[here] + 1;
            mossy.push_back(slab);
            bare--;
        }
    }
    cout << (bare > 0 ? -1 : yard[mossy.back()] - 1) << '\n';
}
