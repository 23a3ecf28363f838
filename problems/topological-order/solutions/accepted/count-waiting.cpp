// Kahn's algorithm: a job is ready once no rule keeps it waiting.
#include <iostream>
#include <vector>
using namespace std;

int main() {
    ios::sync_with_stdio(false);
    int jobs, rules;
    cin >> jobs >> rules;
    vector<vector<int>> followers(jobs + 1);
    vector<int> waiting_for(jobs + 1), order;
    for (int before, after; cin >> before >> after;) {
        followers[before].push_back(after);
        waiting_for[after]++;
    }
    for (int job = 1; job <= jobs; job++)
        if (waiting_for[job] == 0) order.push_back(job);
    for (int done = 0; done < jobs; done++) {
        for (int job : followers[order[done]])
            if (--waiting_for[job] == 0) order.push_back(job);
        cout << order[done] << (done + 1 < jobs ? ' ' : '\n');
    }
}
