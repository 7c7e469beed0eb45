/* The harness as a process. Its arguments are the words of a struct itercomp_request. Before them,
   @N chooses among the variants of a program that holds several. */
#define _GNU_SOURCE
#include "harness.h"
#include "posix.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <time.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/prctl.h>
#endif

/* The guard is wide so that a stray access that is whole rows away still meets it. */
enum { GUARD = 1 << 20, ALIGNMENT = 64, PATTERN = 0xa5, OUT_OF_MEMORY = 71 };
/* malloc puts a header before each block, and gives a large block pages of its own. */
enum { MALLOC_HEADER = 16, MALLOC_LARGE = 128 << 10, STAGGER = 9 * ALIGNMENT };

static FILE *report;
static size_t page;

static void *require(void *memory)
{
    if (!memory || memory == MAP_FAILED) {
        fputs("out of memory\n", stderr);
        _Exit(OUT_OF_MEMORY);
    }
    return memory;
}

static size_t to_page_end(uintptr_t address) { return -address & (page - 1); }

/* No kernel sees this memory, so it may have huge pages, which fault in far faster. */
void *itercomp_allocate(size_t bytes)
{
    char *start = require(calloc(bytes + 1, 1));
#ifdef MADV_HUGEPAGE
    if (bytes > 4 * GUARD)
        madvise(start + to_page_end((uintptr_t)start), bytes - page, MADV_HUGEPAGE);
#endif
    return start;
}

/* Where in its first page an array starts. */
static size_t page_offset(size_t bytes, int64_t lead, enum itercomp_placement placement)
{
    static size_t heap, arrays;
    size_t offset = ALIGNMENT;
    switch (placement) {
    case ITERCOMP_AT_START: return 0;
    case ITERCOMP_AT_END: return to_page_end(bytes);
    case ITERCOMP_ALIGNED: break;
    case ITERCOMP_HUGE_PAGES: offset = STAGGER * ++arrays; break;
    case ITERCOMP_HEAP:
        offset = MALLOC_HEADER;
        if (bytes < MALLOC_LARGE) {
            offset += heap;
            heap += (bytes + 2 * MALLOC_HEADER - 1) / MALLOC_HEADER * MALLOC_HEADER;
        }
    }
    return (offset + (-lead & (ALIGNMENT - 1))) & (page - 1);
}

void *itercomp_place(size_t bytes, int64_t lead, enum itercomp_placement placement)
{
    const size_t before = page_offset(bytes, lead, placement);
    const size_t after = to_page_end(before + bytes), usable = before + bytes + after;
    char *start = require(mmap(0, usable + 2 * GUARD, PROT_NONE, MAP_PRIVATE | MAP_ANON, -1, 0));
    start += GUARD;
    if (usable && mprotect(start, usable, PROT_READ | PROT_WRITE))
        require(0);
#ifdef MADV_HUGEPAGE
    if (placement == ITERCOMP_HUGE_PAGES)
        madvise(start, usable, MADV_HUGEPAGE);
#endif
#ifdef MADV_POPULATE_WRITE
    madvise(start, usable, MADV_POPULATE_WRITE);
#endif
    memset(start, PATTERN, before);
    memset(start + before + bytes, PATTERN, after);
    return start + before;
}

static int has_pattern(const unsigned char *start, size_t bytes)
{
    return !bytes || (*start == PATTERN && !memcmp(start, start + 1, bytes - 1));
}

int itercomp_surroundings_intact(const void *start, size_t bytes)
{
    const unsigned char *first = start, *end = first + bytes;
    const size_t before = (uintptr_t)first & (page - 1);
    return has_pattern(first - before, before) && has_pattern(end, to_page_end((uintptr_t)end));
}

static int64_t nanoseconds(clockid_t clock)
{
    struct timespec now;
    clock_gettime(clock, &now);
    return (int64_t)now.tv_sec * 1000000000 + now.tv_nsec;
}

/* This clock stands still while other processes have our processor. A short call escapes them in
   some of its samples and a long one in none, which would inflate every speedup on a busy machine.
   Time that a call spends asleep, or waiting for its own threads, counts. */
int64_t itercomp_now(void)
{
    enum { BETWEEN_LOOKS = 100000, LONG_CALL = 2000000 };
    static int64_t last_look, last_used, left_out;
    static long last_sleeps;
    const int64_t wall = nanoseconds(CLOCK_MONOTONIC);
    if (wall - last_look < BETWEEN_LOOKS)
        return wall - left_out;

    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    const int64_t used = nanoseconds(CLOCK_PROCESS_CPUTIME_ID), ran = used - last_used;
    if (last_look && usage.ru_nvcsw == last_sleeps && ran > LONG_CALL && ran < wall - last_look)
        left_out += wall - last_look - ran;
    const int64_t now = wall - left_out;
    last_used = used;
    last_sleeps = usage.ru_nvcsw;
    last_look = nanoseconds(CLOCK_MONOTONIC);
    left_out += last_look - wall; /* looking is no part of a call */
    return now;
}

int64_t itercomp_ticks_per_microsecond(void) { return 1000; }

/* SIGALRM ends the process, which is how the tuner knows. */
void itercomp_watchdog(int64_t ticks)
{
    const int64_t microseconds = (ticks + 999) / 1000;
    const struct itimerval timer = {.it_value = {microseconds / 1000000, microseconds % 1000000}};
    setitimer(ITIMER_REAL, &timer, 0);
}

void itercomp_print(const char *text) { fputs(text, report); }

void itercomp_enter(const char *folder)
{
    if (chdir(folder))
        perror(folder);
}

void itercomp_stop(void)
{
    fclose(report);
    _Exit(EXIT_FAILURE);
}

__attribute__((weak)) void itercomp_select_variant(int index) {}

static const struct itercomp_request *read_arguments(char **arguments)
{
    if (*arguments && **arguments == '@')
        itercomp_select_variant(atoi(*arguments++ + 1));
    size_t count = 0;
    while (arguments[count])
        count++;
    int64_t *words = itercomp_allocate(sizeof(struct itercomp_request) + count * sizeof *words);
    for (size_t i = 0; i < count; i++)
        words[i] = (int64_t)strtoull(arguments[i], 0, 16);
    return (const struct itercomp_request *)words;
}

int main(int count, char **arguments)
{
#ifdef __linux__
    prctl(PR_SET_PDEATHSIG, SIGKILL); /* a tuner that is killed leaves nothing running */
    /* Where memory runs out, the system should end us rather than the user's work. */
    FILE *score = fopen("/proc/self/oom_score_adj", "w");
    if (score) {
        fputs("1000", score);
        fclose(score);
    }
#endif
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    sigaction(SIGALRM, &(struct sigaction){.sa_handler = SIG_DFL}, 0);
    page = (size_t)sysconf(_SC_PAGESIZE);

    /* What the kernel itself prints must not mix with the report. */
    report = require(fdopen(dup(STDOUT_FILENO), "w"));
    require(freopen("/dev/null", "w", stdout));
    /* An emulator that prints nothing has not started us, whatever its status. */
    fputs("started\n", report);
    fflush(report);

    void *volatile shift = __builtin_alloca(itercomp_stack_shift);
    arguments = itercomp_forked_arguments ? itercomp_forked_arguments : arguments + 1;
    itercomp_measure(read_arguments(arguments));
    return fclose(report) != 0;
}
