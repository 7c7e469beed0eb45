/* Measures a kernel through the user's driver. The request's slots are the workload's arguments. */
#include "include/itercomp/driver.h"
#include "report.h"

enum { MOST_OUTPUTS = 256, MOST_OBSERVED = 64, FEW_SAMPLES = 3 };

static const struct itercomp_request *request;
static enum { SETTING_UP, RUNNING, CHECKING, TIMING } stage;
static int64_t outputs;
/* A driver may name every row of an image. Late outputs are joined to others of their type. */
static struct itercomp_summary late[3];

static void refuse(const char *mistake, const char *name)
{
    itercomp_print(mistake);
    itercomp_print(name);
    itercomp_print("\n");
    itercomp_stop();
}

static const struct itercomp_slot *argument(const char *name)
{
    for (int64_t i = 0; i < request->slot_count; i++)
        if (request->slots[i].count && !__builtin_strcmp(itercomp_argument_names[i], name))
            return &request->slots[i];
    refuse("unknown ", name);
    return 0;
}

long long itercomp_arg(const char *name)
{
    const struct itercomp_slot *slot = argument(name);
    if (slot->kind == ITERCOMP_FLOAT)
        refuse("fraction ", name);
    return slot->low;
}

double itercomp_arg_f64(const char *name)
{
    const struct itercomp_slot *slot = argument(name);
    return slot->kind == ITERCOMP_FLOAT ? real_of(slot->low) : (double)slot->low;
}

static void output(const void *data, size_t count, enum itercomp_kind kind, int64_t size)
{
    if (stage != CHECKING)
        return;
    struct itercomp_summary own = {0};
    struct itercomp_summary *summary = outputs < MOST_OUTPUTS ? &own : &late[size / 4];
    summary->kind = kind;
    summary->size = size;
    itercomp_summarise(summary, data, (int64_t)count);
    if (summary == &own)
        itercomp_print_summary(summary, outputs++, 1);
}

void itercomp_output_bytes(const void *data, size_t n) { output(data, n, ITERCOMP_UNSIGNED, 1); }
void itercomp_output_f32(const float *data, size_t n) { output(data, n, ITERCOMP_FLOAT, 4); }
void itercomp_output_f64(const double *data, size_t n) { output(data, n, ITERCOMP_FLOAT, 8); }

/* One build of the kernel calls this on entry, so that the models learn its real sizes. */
void itercomp_observe(const long long *values, int count)
{
    static uint64_t last;
    static int observed;
    uint64_t hash = 1;
    for (int i = 0; i < count; i++)
        hash = mix(hash + (uint64_t)values[i]);
    if (stage == RUNNING && hash != last && observed++ < MOST_OBSERVED) {
        itercomp_print_line("call", (const uint64_t *)values, count);
        last = hash;
    }
}

static void check(void)
{
    stage = CHECKING;
    itercomp_check();
    for (int type = 0; type < 3; type++)
        if (late[type].count)
            itercomp_print_summary(&late[type], outputs++, 1);
}

/* A slow set-up would leave only the first run, which is cold. So it gets more time, if not much. */
static int wants_more(int sample, int64_t spent, int64_t timed)
{
    if (sample < FEW_SAMPLES && timed < request->duration)
        return spent < (sample ? 8 : 64) * request->duration;
    return sample < ITERCOMP_MOST_SAMPLES && spent < request->duration;
}

static void time_runs(int64_t first)
{
    const int64_t microsecond = itercomp_ticks_per_microsecond(), start = itercomp_now();
    int64_t best = first, spent = first, timed = first;
    stage = TIMING;
    for (int sample = 0; wants_more(sample, spent, timed); sample++) {
        if (has_lost(request, best, sample))
            return;
        const int64_t sample_start = itercomp_now();
        int64_t ticks = 0, calls = 0, end;
        do {
            itercomp_setup();
            const int64_t before = itercomp_now();
            itercomp_run();
            end = itercomp_now();
            ticks += end - before;
            calls++;
        } while (end - sample_start < 200 * microsecond);
        itercomp_print_time(ticks, calls);
        best = ticks / calls < best ? ticks / calls : best;
        spent = first + end - start;
        timed += ticks;
    }
}

static void time_cold_runs(void)
{
    char *sweep = itercomp_allocate((size_t)request->flush);
    stage = TIMING;
    for (int run = 0; run < ITERCOMP_COLD_CALLS; run++) {
        itercomp_setup();
        flush_caches(sweep, request->flush);
        const int64_t before = itercomp_now();
        itercomp_run();
        itercomp_print_time(itercomp_now() - before, 1);
    }
}

void itercomp_measure(const struct itercomp_request *given)
{
    request = given;
    itercomp_enter(itercomp_driver_folder);
    const int64_t beginning = itercomp_now();
    itercomp_setup();

    stage = RUNNING;
    itercomp_watchdog(request->watchdog);
    const int64_t start = itercomp_now();
    itercomp_run();
    const int64_t first = itercomp_now() - start;
    itercomp_watchdog(0);
    itercomp_print_time(first, 1);

    if (request->report)
        check();
    itercomp_print_line("untimed", (uint64_t[]){itercomp_now() - beginning - first}, 1);
    if (request->flush)
        time_cold_runs();
    else
        time_runs(first);
    itercomp_print("done\n");
}
