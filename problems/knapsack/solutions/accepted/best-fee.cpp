// The best fee for each capacity, one parcel at a time.
#include <algorithm>
#include <iostream>
#include <vector>
using namespace std;

int main() {
    int n, capacity;
    cin >> n >> capacity;
    vector<int> best(capacity + 1);
    for (int weight, fee; cin >> weight >> fee;)
        for (int room = capacity; room >= weight; room--)
            best[room] = max(best[room], best[room - weight] + fee);
    cout << best[capacity] << '\n';
}
