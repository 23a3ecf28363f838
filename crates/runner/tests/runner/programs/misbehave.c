/* Small programs in one file, to spare compilers. The first argument picks one.
 * Each is bounded, and aims only at what the test hands it in the second argument. */
#define _GNU_SOURCE
#include <arpa/inet.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#define MEGABYTE (1 << 20)
#define WHEN(name) if (!strcmp(arguments[1], name))

static char block[MEGABYTE];
volatile char untouched[1 << 30];

static void spin(double seconds) {
    struct timespec now;
    do clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    while (now.tv_sec + now.tv_nsec / 1e9 < seconds);
}

static void *spin_briefly(void *unused) {
    spin(0.04);
    return unused;
}

static char *touch(size_t megabytes) {
    volatile char *memory = malloc(megabytes * MEGABYTE);
    for (size_t at = 0; at < megabytes * MEGABYTE; at += 4096) memory[at] = 1;
    return (char *)memory;
}

static __attribute__((noinline)) long descend(long depth) {
    volatile long kept = depth;
    return depth == 0 ? 0 : descend(depth - 1) + (kept & 1);
}

static void emit(int descriptor, int megabytes) {
    memset(block, 'x', sizeof block);
    while (megabytes-- && write(descriptor, block, sizeof block) > 0) {
    }
}

static int in_child(void) { return fork() == 0; }

static int allowed(int succeeded) {
    puts(succeeded ? "allowed" : "refused");
    return 0;
}

static int use_time(char **arguments) {
    WHEN("spins") spin(20);
    WHEN("sleeps") sleep(20);
    WHEN("ignores signals") {
        for (int number = 1; number < 32; number++) signal(number, SIG_IGN);
        spin(20);
    }
    WHEN("20% over the time limit") spin(0.12);
    WHEN("half the time limit") spin(0.05);
    WHEN("threads whose summed time is over") {
        pthread_t threads[4];
        for (int index = 0; index < 4; index++) pthread_create(threads + index, 0, spin_briefly, 0);
        for (int index = 0; index < 4; index++) pthread_join(threads[index], 0);
    }
    WHEN("children whose summed time is over") {
        for (int index = 0; index < 4; index++)
            if (in_child()) spin(0.04), _exit(0);
        while (wait(0) > 0) {
        }
    }
    WHEN("waits for a spinning grandchild") {
        if (in_child()) {
            if (in_child()) spin(20);
            _exit(0);
        }
        sleep(20);
    }
    return 0;
}

static int use_memory(char **arguments) {
    WHEN("a growing heap") for (int step = 0; step < 1000; step++) touch(1);
    WHEN("a slowly growing heap") for (int step = 1; step < 100; step++) touch(1), spin(step * 0.02);
    WHEN("spins with half the memory limit") touch(32), spin(20);
    WHEN("a brief spike") free(touch(80));
    WHEN("half the memory limit") touch(32);
    WHEN("a huge untouched array") untouched[12345] = 1;
    WHEN("million-deep recursion") descend(1000000);
    WHEN("endless recursion") descend(-1);
    WHEN("children whose summed memory is over") {
        for (int index = 0; index < 4; index++)
            if (in_child()) touch(30), sleep(20), _exit(0);
        wait(0);
    }
    WHEN("children that share its memory") {
        touch(30);
        for (int index = 0; index < 4; index++)
            if (in_child()) usleep(60000), _exit(0);
        while (wait(0) > 0) {
        }
    }
    return 0;
}

static int use_streams(char **arguments) {
    WHEN("endless stdout") emit(1, 500);
    WHEN("50 MB of stderr") emit(2, 50);
    WHEN("NUL and non-UTF-8 output") return write(1, "\0\xff\xfe", 3) == 3;
    WHEN("seeks and mmaps stdin") {
        off_t length = lseek(0, 0, SEEK_END);
        char *input = mmap(0, length, PROT_READ, MAP_PRIVATE, 0, 0);
        if (input == MAP_FAILED || input[length - 1] != '7') exit(9);
    }
    WHEN("reopens its streams") {
        if (!freopen("/dev/stdin", "r", stdin) || !freopen("/dev/stdout", "w", stdout)) exit(9);
        if (getchar() != '7') exit(9);
    }
    WHEN("uses a scratch file") if (open("scratch", O_CREAT | O_EXCL | O_WRONLY, 0600) < 0) exit(9);
    WHEN("fills its folder") emit(open("big", O_CREAT | O_WRONLY, 0600), 140);
    WHEN("fills its folder with empty files")
    for (int index = 0; index < 9000; index++) {
        sprintf(block, "%d", index);
        close(open(block, O_CREAT | O_WRONLY, 0600));
    }
    return 0;
}

static int end_badly(char **arguments) {
    volatile int *volatile nowhere = 0;
    WHEN("right output with a nonzero exit") puts("ok"), exit(3);
    WHEN("a null pointer") *nowhere = 1;
    WHEN("aborts") abort();
    WHEN("leaves a child") if (in_child()) setsid(), sleep(20), _exit(0);
    WHEN("forks up to a bound") {
        for (int index = 0; index < 200; index++)
            if (in_child()) sleep(20), _exit(0);
        wait(0);
    }
    WHEN("kills its own child") {
        int status = 0;
        pid_t child = fork();
        if (child == 0) sleep(20), _exit(0);
        if (kill(child, SIGTERM) || wait(&status) != child || !WIFSIGNALED(status)) exit(9);
    }
    return 0;
}

static int reach_outside(char **arguments) {
    const char *target = arguments[2];
    WHEN("read") return allowed(open(target, O_RDONLY) >= 0);
    WHEN("write") return allowed(open(target, O_WRONLY | O_CREAT | O_APPEND, 0600) >= 0);
    WHEN("truncate") return allowed(truncate(target, 0) == 0 || open(target, O_TRUNC) >= 0);
    WHEN("delete") return allowed(unlink(target) == 0);
    WHEN("link") return allowed(!symlink(target, "link") && open("link", O_RDONLY) >= 0);
    WHEN("chmod") return chmod(target, 0), allowed(0);
    WHEN("signal") return allowed(kill(atoi(target), SIGCONT) == 0);
    WHEN("tcp") {
        struct sockaddr_in address = {.sin_family = AF_INET, .sin_port = htons(atoi(target))};
        address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
        return allowed(!connect(socket(AF_INET, SOCK_STREAM, 0), (void *)&address, sizeof address));
    }
    WHEN("unix") {
        struct sockaddr_un address = {.sun_family = AF_UNIX};
        strncpy(address.sun_path, target, sizeof address.sun_path - 1);
        return allowed(!connect(socket(AF_UNIX, SOCK_STREAM, 0), (void *)&address, sizeof address));
    }
    return 2;
}

int main(int count, char **arguments) {
    if (count == 3) return reach_outside(arguments);
    if (!(use_time(arguments) || use_memory(arguments) || use_streams(arguments) || end_badly(arguments)))
        puts("ok");
}
