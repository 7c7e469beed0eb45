/* What a hooked function calls as it starts and ends: it counts the calls, or has one replayed. */
#include "runtime.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#define ADD(place, amount) __atomic_fetch_add(&(place), amount, __ATOMIC_RELAXED)

struct state itercomp_state;
struct itercomp_site itercomp_sites[MOST_SITES];

static struct state *const state = &itercomp_state;
/* Only the outermost call of a recursion counts. A depth would not survive longjmp. */
static __thread uintptr_t outermost[MOST_SITES];

void itercomp_apply(const struct trial *trial)
{
    for (int site = 0; site < MOST_SITES; site++) {
        const struct setting *setting = &trial->sites[site];
        itercomp_sites[site].is_on = setting->choice >= 0;
        itercomp_sites[site].choice = setting->choice < 0 ? 0 : (int)setting->choice;
        itercomp_sites[site].helpers = state->helpers[setting->variant];
    }
}

static int fits(const struct capture *capture, const long long *values)
{
    for (word mask = capture->mask, at = 0; mask; mask >>= 1, at++)
        if (mask & 1 && values[at] != capture->values[at])
            return 0;
    return 1;
}

static void capture_if_due(const struct itercomp_call *call, uintptr_t frame)
{
    const struct plan *plan = state->plan;
    /* They are in the order of their ordinals, so most calls end at the first test. */
    for (word at = 0; at < plan->captures && plan->capture[at].ordinal <= call->ordinal; at++) {
        word *is_claimed = &state->results->capture[at].is_claimed;
        if (plan->capture[at].site != call->site || *is_claimed)
            continue;
        if (!fits(&plan->capture[at], call->values) || ADD(*is_claimed, 1))
            continue;
        const int error = errno;
        itercomp_capture(at, frame);
        errno = error;
        if (state->replay.capture)
            return;
        if (ADD(state->waiting[call->site], -1) == 1)
            itercomp_sites[call->site].is_on = 0;
        if (ADD(state->all_waiting, -1) == 1 && !plan->must_finish)
            _exit(0);
    }
}

static void note_values(struct census *census, const struct itercomp_call *call)
{
    for (word at = 0; at < state->plan->value_counts[call->site]; at++) {
        const word value = call->values[at];
        if (call->ordinal == 0)
            census->first[at] = census->least[at] = census->greatest[at] = value;
        if (value < census->least[at])
            census->least[at] = value;
        if (value > census->greatest[at])
            census->greatest[at] = value;
    }
}

int itercomp_enter(struct itercomp_call *call, int site, const long long *values, void *frame)
{
    *call = (struct itercomp_call){.site = site, .values = values};
    if (outermost[site] && (uintptr_t)frame < outermost[site])
        return itercomp_sites[site].choice;
    outermost[site] = (uintptr_t)frame;
    call->is_outermost = 1;
    if (!state->replay.capture) {
        struct census *census = &state->results->census[site];
        call->ordinal = ADD(census->calls, 1);
        if (state->plan->captures)
            capture_if_due(call, (uintptr_t)frame);
        else
            note_values(census, call);
    }
    const struct capture *capture = state->replay.capture;
    call->is_timed = capture ? capture->site == site && fits(capture, values) : !state->plan->captures;
    if (call->is_timed)
        call->started = capture ? itercomp_replay_starts() : ticks();
    return itercomp_sites[site].choice;
}

/* A call is recorded when the time in its function passes a multiple of the stride. So the records
   are a sample by time, and one long call among millions of short ones is not missed. */
static void count(const struct itercomp_call *call, word taken)
{
    struct census *census = &state->results->census[call->site];
    const word stride = state->strides[call->site], before = ADD(census->ticks, taken);
    const word crossings = (before % stride + taken) / stride;
    if (!crossings)
        return;
    uint64_t place = (uint64_t)ADD(census->records, 1);
    if (place >= MOST_RECORDS) /* as in reservoir sampling */
        place = (place * 0x9e3779b97f4a7c15u >> 24) % (place + 1);
    if (place >= MOST_RECORDS)
        return;
    struct record *record = &census->record[place];
    *record = (struct record){call->ordinal, call->started - state->started, taken, crossings, {0}};
    memcpy(record->values, call->values, state->plan->value_counts[call->site] * sizeof(word));
}

void itercomp_leave(struct itercomp_call *call)
{
    const word taken = call->is_timed ? ticks() - call->started : 0;
    if (!call->is_outermost)
        return;
    outermost[call->site] = 0;
    if (state->replay.capture && state->replay.capture->site == call->site)
        itercomp_replayed(call, taken);
    else if (call->is_timed)
        count(call, taken > 0 ? taken : 0);
}

static void *mapped(const char *folder, const char *name, size_t size, int protection)
{
    char path[4096];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    const int file = open(path, O_RDWR | O_CREAT, 0600);
    if (file < 0)
        return NULL;
    const int kind = protection & PROT_WRITE ? MAP_SHARED : MAP_PRIVATE;
    void *start = ftruncate(file, size) ? MAP_FAILED : mmap(NULL, size, protection, kind, file, 0);
    close(file);
    return start == MAP_FAILED ? NULL : start;
}

static void calibrate(struct results *results)
{
    const word start = nanoseconds();
    state->started = ticks();
    word taken, empty = 0, rounds = 0;
    do {
        const word before = ticks(), overhead = ticks() - before;
        if (overhead < 1000) /* else something came between */
            empty += overhead, rounds++;
    } while ((taken = nanoseconds() - start) < 500000);
    results->ticks_per_millisecond = (ticks() - state->started) * 1000000 / taken;
    results->overhead = rounds ? empty / rounds : 0;
}

/* Each variant's file calls these two from a constructor that runs before the one below. */
void itercomp_add_variant(int number, void *const *helpers)
{
    state->helpers[number] = helpers;
}

void itercomp_add_pool(char *start, size_t size)
{
    struct range *pool = state->pools;
    while (pool->end && pool->start != (uintptr_t)start)
        pool++;
    if (pool < state->pools + MOST_POOLS)
        *pool = (struct range){(uintptr_t)start, (uintptr_t)start + size};
}

__attribute__((constructor(102))) static void start(void)
{
    const int error = errno;
    const char *folder = getenv("ITERCOMP_EXCHANGE");
    if (!folder)
        return;
    const struct plan *plan = state->plan = mapped(folder, "plan", sizeof *plan, PROT_READ);
    state->results = mapped(folder, "results", sizeof *state->results, PROT_READ | PROT_WRITE);
    if (!plan || !state->results)
        return;
    snprintf(state->dump_path, sizeof state->dump_path, "%s/pages-%d", folder, (int)getpid());
    state->page_size = (size_t)sysconf(_SC_PAGESIZE);
    calibrate(state->results);
    for (int site = 0; site < MOST_SITES; site++)
        state->strides[site] = 1 + plan->strides[site] * state->results->ticks_per_millisecond / 1000000;
    for (word at = 0; at < plan->captures; at++)
        state->waiting[plan->capture[at].site]++, state->all_waiting++;
    itercomp_apply(&plan->program);
    errno = error;
}
