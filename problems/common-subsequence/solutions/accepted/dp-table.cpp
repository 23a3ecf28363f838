// The answer for every pair of prefixes, a row at a time.
#include <algorithm>
#include <iostream>
#include <string>
#include <vector>
using namespace std;

int main() {
    string first, second;
    cin >> first >> second;
    vector<int> above(second.size() + 1), row = above;
    for (char letter : first) {
        for (size_t j = 0; j < second.size(); j++)
            row[j + 1] = letter == second[j] ? above[j] + 1 : max(above[j + 1], row[j]);
        above.swap(row);
    }
    cout << above.back() << '\n';
}
