// Everything that could carry over in a fork server. The first line of input picks one.
#include <cstdlib>
#include <iostream>
#include <string>

// Solutions take names that the C library has too.
int fork, waitpid, wait4;

static std::string line() {
    std::string text;
    std::getline(std::cin, text);
    return text;
}

const std::string choice = line();
int runs;

struct Farewell {
    ~Farewell() { std::cout << "destroyed\n"; }
} farewell;

int main(int count, char **arguments) {
    std::ios::sync_with_stdio(false);
    std::cout << ++runs << ' ' << arguments[count - 1] << ' ' << rand() << '\n';
    if (choice == "exit") exit(7);
    if (choice == "atexit") atexit([] { std::cout << "at exit\n"; });
    if (choice == "close") fclose(stdout);
    if (choice == "throw") return choice.at(99);
    for (volatile bool spins = choice == "spin"; spins;) {
    }
}
