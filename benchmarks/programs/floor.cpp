// The least cost of a native run: a fork, with no confinement, limits or checking.
// Link it with the solution and -Wl,--wrap=main.
#include <sys/wait.h>
#include <unistd.h>

#include <chrono>
#include <cstdio>
#include <cstdlib>

extern "C" int __real_main(int, char**);

extern "C" int __wrap_main(int count, char** arguments) {
    auto began = std::chrono::steady_clock::now();
    for (int left = std::atoi(arguments[1]); left > 0; left--) {
        lseek(0, 0, SEEK_SET);
        if (fork() == 0) return __real_main(count, arguments);
        wait(nullptr);
    }
    std::chrono::duration<double> spent = std::chrono::steady_clock::now() - began;
    std::fprintf(stderr, "%f\n", spent.count());
    return 0;
}
