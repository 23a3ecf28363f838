// Accepts any order of all the jobs that keeps every rule.
// Called as `checker INPUT ANSWER FEEDBACK_DIR < OUTPUT`, by the ICPC convention.
#include <charconv>
#include <fstream>
#include <iostream>
#include <string>
#include <vector>
using namespace std;

const int ACCEPTED = 42, REJECTED = 43, BROKEN = 1;

// What is wrong with the output; empty if nothing is.
string find_fault(int jobs, istream& rules, istream& output) {
    vector<int> place(jobs + 1);
    int listed = 0;
    for (string token; output >> token;) {
        listed++;
        int job = 0;
        const char* end = token.data() + token.size();
        if (from_chars(token.data(), end, job).ptr != end || job < 1 || job > jobs)
            return "value " + to_string(listed) + " is not a job from 1 to " + to_string(jobs);
        if (place[job]) return "job " + to_string(job) + " is listed twice";
        place[job] = listed;
    }
    for (int job = 1; job <= jobs; job++)
        if (!place[job]) return "job " + to_string(job) + " is missing";
    for (int before, after; rules >> before >> after;)
        if (place.at(before) > place.at(after))
            return "job " + to_string(before) + " must come before job " + to_string(after);
    return "";
}

int main(int argc, char** argv) {
    ios::sync_with_stdio(false);
    if (argc < 4) {
        cerr << "usage: checker INPUT ANSWER FEEDBACK_DIR < OUTPUT\n";
        return BROKEN;
    }
    ifstream input(argv[1]);
    int jobs, rules;
    if (!(input >> jobs >> rules)) {
        cerr << "cannot read the input " << argv[1] << '\n';
        return BROKEN;
    }
    string fault = find_fault(jobs, input, cin);
    if (fault.empty()) return ACCEPTED;
    ofstream(string(argv[3]) + "/judgemessage.txt") << fault << '\n';
    return REJECTED;
}
