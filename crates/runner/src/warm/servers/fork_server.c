/* Linked into a native program, this makes it a fork server when COUNTEREX_SERVE is 1.
 *
 * It runs before the program's own initialisers, so no input has been read and no thread started.
 * It avoids names such as `read` and `fork`, which solutions often define for themselves.
 * The messages are described in protocol.rs. */
#define _GNU_SOURCE
#include <errno.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#ifndef __GLIBC__
#error "only glibc hands the arguments to an initialiser"
#endif

extern pid_t __fork(void);
extern int __cxa_atexit(void (*function)(void *), void *argument, void *library);

/* The constructor and destructor of std::ios_base::Init, in a program that has them. */
extern void open_cpp_streams(void *) __asm__("_ZNSt8ios_base4InitC1Ev") __attribute__((weak));
extern void flush_cpp_streams(void *) __asm__("_ZNSt8ios_base4InitD1Ev") __attribute__((weak));

enum { REQUESTS = 3, REPLIES = 4 };
enum { FINISHED = 0, SPOILED = 3 };

static struct {
    uint32_t length;
    uint32_t cutoff;
    char arguments[4096];
} request;

static int64_t microseconds(struct timeval time) {
    return (int64_t)time.tv_sec * 1000000 + time.tv_usec;
}

static void reply(int64_t kind, int status, const struct rusage *usage) {
    int64_t cpu = microseconds(usage->ru_utime) + microseconds(usage->ru_stime);
    int64_t numbers[] = {kind, status, cpu, usage->ru_maxrss};
    syscall(SYS_write, (long)REPLIES, numbers, sizeof numbers);
}

static void replace_arguments(int count, char **arguments) {
    char *next = request.arguments;
    for (int index = 1; index < count; index++) {
        arguments[index] = next;
        while (*next++) {
        }
    }
}

/* Returns in each child, which goes on to be the program. */
static void serve(int count, char **arguments, char **environment) {
    static struct rusage usage;
    char *wanted = getenv("COUNTEREX_SERVE");
    (void)environment;
    if (!wanted || *wanted != '1') return;
    *wanted = '0';
    /* Reads no input, and is a good part of what a small C++ case costs. */
    if (open_cpp_streams && flush_cpp_streams) {
        open_cpp_streams(&request);
        __cxa_atexit(flush_cpp_streams, &request, NULL);
    }
    reply(FINISHED, 0, &usage);
    /* A request is written in one piece, so it arrives in one. */
    while (syscall(SYS_read, (long)REQUESTS, &request, sizeof request) > 0) {
        replace_arguments(count, arguments);
        pid_t child = __fork();
        if (child == 0) {
            syscall(SYS_close, (long)REQUESTS);
            syscall(SYS_close, (long)REPLIES);
            errno = 0;
            return;
        }
        int status = 0;
        if (child < 0 || syscall(SYS_wait4, (long)child, &status, 0L, &usage) < 0) break;
        int has_orphans = syscall(SYS_wait4, -1L, NULL, (long)WNOHANG, NULL) >= 0;
        reply(has_orphans ? SPOILED : FINISHED, status, &usage);
    }
    _exit(1);
}

/* Priorities up to 100 are the runtime's; a program's own start at 101. */
__attribute__((used, section(".init_array.00100")))
static void (*before_the_program)(int, char **, char **) = serve;
