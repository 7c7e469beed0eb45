/* What the parts of the hooks' runtime share. profile/plan.py has the same structs as its files.

   Nothing here calls malloc or stdio, and all that changes is in `itercomp_state`: replays are
   compared by the memory that they write. */
#define _GNU_SOURCE
#define ITERCOMP_IMPORTED __attribute__((visibility("default")))
#include "site.h"

#include <stddef.h>
#include <stdint.h>
#include <time.h>

#pragma GCC visibility push(hidden)

enum { MOST_SITES = 32, MOST_VALUES = 16, MOST_RECORDS = 512, MOST_VARIANTS = 8192 };
enum { MOST_CAPTURES = 256, MOST_TRIALS = 512, MOST_IN_A_CAPTURE = 48 };
enum { MOST_POOLS = 64, STRETCHES = 32 };
enum { HAS_REPORTED = 0x17e2c0 }; /* the only status with which a replay may exit */

typedef long long word;

/* The file "plan". */

struct setting {
    word choice; /* -1 leaves the function unhooked */
    word variant; /* whose helpers it calls; 0 for none */
};

struct trial {
    struct setting sites[MOST_SITES];
};

/* A call to replay: the first from `ordinal` on whose values under `mask` are these. */
struct capture {
    word site, ordinal, mask, values[MOST_VALUES];
    word first_trial, trials; /* the first is the reference */
    word is_tolerant, repeats;
    word timeout, window, budget; /* nanoseconds: for one call, for those after it, for repeats */
};

struct plan {
    word captures, must_finish;
    word sweep; /* bytes to read before each replay */
    word value_counts[MOST_SITES];
    word strides[MOST_SITES]; /* nanoseconds in the function from one record to the next */
    struct trial program; /* how the program itself runs */
    struct capture capture[MOST_CAPTURES];
    struct trial trial[MOST_TRIALS];
};

/* The file "results". It is mapped, so it is whole however the program ends. */

struct record {
    word ordinal, when, ticks, crossings, values[MOST_VALUES];
};

struct census {
    word calls, ticks, records;
    word first[MOST_VALUES], least[MOST_VALUES], greatest[MOST_VALUES];
    struct record record[MOST_RECORDS];
};

enum verdict { NOT_RUN, AGREES, DIFFERS, CRASHED, TOO_SLOW, REACHED_OUTSIDE, NO_SANDBOX };

struct replayed {
    word verdict, ticks;
};

struct capture_result {
    word is_claimed, calls; /* that are timed in each replay */
    struct replayed trial[MOST_IN_A_CAPTURE];
};

struct results {
    word ticks_per_millisecond, overhead; /* the ticks that a call of nothing would take */
    struct census census[MOST_SITES];
    struct capture_result capture[MOST_CAPTURES];
};

/* In memory. */

struct range {
    uintptr_t start, end;
};

struct page {
    uintptr_t address;
    uint64_t hash;
};

struct pages {
    size_t count;
    struct page page[];
};

/* What a replay tells the process that forked it. */
struct report {
    word verdict, calls, timed_calls, ticks;
    word stretches[STRETCHES]; /* the ticks again, for each equal part of the timed calls */
    word nanoseconds, waited; /* from the first call to the last; and of those, without a CPU */
    unsigned char result[32];
    struct range pools; /* the part of them that it wrote */
};

/* What the replays of one variant have shown so far. */
struct timing {
    word stretches[STRETCHES];
    struct range pools;
    int undisturbed;
};

struct replay {
    const struct capture *capture; /* null in the program itself */
    struct report *report, *expected_report;
    struct pages *written, *expected, *dirty, *resident;
    size_t most_pages;
    struct range shared; /* holds all of these */
    volatile char *swept;
    uintptr_t frame; /* the stack below it is dead when the call has ended */
    struct timing timings[MOST_IN_A_CAPTURE];
    struct range pools;
    word calls, started, cpu_started;
    word last_tick, waited; /* when a timed call last ended; the nanoseconds seen without a CPU */
    int is_scout, is_checked, maps, pagemap, dump;
};

struct state {
    const struct plan *plan;
    struct results *results;
    word started, strides[MOST_SITES], waiting[MOST_SITES], all_waiting;
    size_t page_size;
    char dump_path[4096];
    void *const *helpers[MOST_VARIANTS];
    struct range pools[MOST_POOLS + 1]; /* the variants' buffers, to the first that is empty */
    struct replay replay;
    char lines[8192];
    uint64_t entries[4096], pages[2][65536 / 8];
};

extern struct state itercomp_state;

struct mapping {
    struct range range;
    char permissions[4];
    const char *path;
};

/* hooks.c */
void itercomp_apply(const struct trial *trial);

/* replay.c */
void itercomp_capture(word index, uintptr_t frame);
word itercomp_replay_starts(void);
void itercomp_replayed(const struct itercomp_call *call, word ticks);

/* sandbox.c */
int itercomp_detach(void);
int itercomp_confine(void);

/* pages.c */
int itercomp_each_mapping(int (*visit)(const struct mapping *));
int itercomp_hash_written(struct pages *pages);
void itercomp_list_used(void);
void itercomp_touch_used(void);
int itercomp_pages_agree(void);

/* rounding.c */
int itercomp_are_close(const void *one, const void *other, size_t size);

static inline word nanoseconds_on(clockid_t clock)
{
    struct timespec now;
    clock_gettime(clock, &now);
    return now.tv_sec * 1000000000LL + now.tv_nsec;
}

static inline word nanoseconds(void)
{
    return nanoseconds_on(CLOCK_MONOTONIC);
}

static inline word ticks(void)
{
#ifdef __x86_64__
    unsigned low, high;
    __asm__ volatile("lfence; rdtsc" : "=a"(low), "=d"(high) : : "memory");
    return (word)((uint64_t)high << 32 | low);
#else
    return nanoseconds();
#endif
}

#pragma GCC visibility pop
