/* The report that a harness prints. Its lines, with all numbers in hexadecimal:
     started, from a process
     calling, and later returned, from a board
     output NUMBER KIND SIZE COUNT HASH ABNORMAL CHANGED SQUARES DIGEST...
     stray NUMBER
     time TICKS CALLS
     done
   With a driver, also:
     untimed TICKS
     call VALUE...
     unknown NAME, or fraction NAME, which end the report */
#ifndef ITERCOMP_REPORT_H
#define ITERCOMP_REPORT_H

#include "harness.h"

enum { ITERCOMP_DIGESTS = 7, ITERCOMP_MOST_SAMPLES = 64, ITERCOMP_COLD_CALLS = 5 };

/* Of one output. The digests are randomly weighted sums: they lie as close together as the
   outputs do. */
struct itercomp_summary {
    int64_t kind, size, count;
    uint64_t hash, abnormal;
    double squares, digests[ITERCOMP_DIGESTS];
};

void itercomp_summarise(struct itercomp_summary *summary, const void *data, int64_t count);
void itercomp_print_summary(const struct itercomp_summary *summary, int64_t number, int changed);
void itercomp_print_line(const char *name, const uint64_t *words, int count);
void itercomp_print_time(int64_t ticks, int64_t calls);

union word {
    double real;
    uint64_t bits;
};

static inline double real_of(int64_t bits) { return (union word){.bits = (uint64_t)bits}.real; }
static inline uint64_t bits_of(double real) { return (union word){.real = real}.bits; }

/* The finaliser of SplitMix64. With no state, any element can be made up on its own. */
static inline uint64_t mix(uint64_t x)
{
    x = (x ^ x >> 30) * 0xbf58476d1ce4e5b9u;
    x = (x ^ x >> 27) * 0x94d049bb133111ebu;
    return x ^ x >> 31;
}

static inline uint64_t draw(uint64_t seed, int64_t i)
{
    return mix(seed + (uint64_t)i * 0x9e3779b97f4a7c15u);
}

static inline void flush_caches(volatile char *sweep, int64_t bytes)
{
    for (int64_t i = 0; i < bytes; i += 64)
        sweep[i]++;
}

/* Whether a variant is so far behind that more samples are of no use. */
static inline int has_lost(const struct itercomp_request *request, int64_t best, int sample)
{
    const int64_t stall = 2000 * itercomp_ticks_per_microsecond();
    return best > request->cutoff && (sample >= 3 || best > 2 * request->cutoff + stall);
}

#endif
