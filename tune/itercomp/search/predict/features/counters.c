/* Counts perf events during the harness's first call, which the watchdog brackets.
   Linked with --wrap=itercomp_watchdog. ITERCOMP_EVENTS lists {type, config} pairs, and
   ITERCOMP_COUNTS names the file that gets one line for each: its count, or -1. */
#define _GNU_SOURCE
#include <linux/perf_event.h>
#include <stdint.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

static const struct {
    uint32_t type;
    uint64_t config;
} events[] = {ITERCOMP_EVENTS};
enum { COUNT = sizeof events / sizeof *events };
static int descriptors[COUNT];

static void start(void)
{
    for (int i = 0; i < COUNT; i++) {
        struct perf_event_attr event = {
            .type = events[i].type,
            .size = sizeof event,
            .config = events[i].config,
            .read_format = PERF_FORMAT_TOTAL_TIME_ENABLED | PERF_FORMAT_TOTAL_TIME_RUNNING,
            .disabled = 1,
            .exclude_kernel = 1,
            .exclude_hv = 1,
        };
        descriptors[i] = (int)syscall(SYS_perf_event_open, &event, 0, -1, -1, 0);
    }
    prctl(PR_TASK_PERF_EVENTS_ENABLE);
}

/* With more events than counters, each runs for a part of the time, and is scaled up. */
static void stop(void)
{
    prctl(PR_TASK_PERF_EVENTS_DISABLE);
    FILE *out = fopen(ITERCOMP_COUNTS, "w");
    for (int i = 0; out && i < COUNT; i++) {
        struct {
            uint64_t count, enabled, running;
        } got;
        const int ran = read(descriptors[i], &got, sizeof got) == sizeof got && got.running;
        fprintf(out, "%.0f\n", ran ? (double)got.count * got.enabled / got.running : -1.0);
    }
    if (out)
        fclose(out);
}

void __real_itercomp_watchdog(int64_t ticks);

void __wrap_itercomp_watchdog(int64_t ticks)
{
    if (!ticks)
        stop();
    __real_itercomp_watchdog(ticks);
    if (ticks)
        start();
}
