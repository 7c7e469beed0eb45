/* Makes every clock run slowly, and on another date.

   The program then prints what a much faster one would, on another day. So each field that depends
   on the time differs from an ordinary run's, also one such as "1 s" that two runs share by chance.
   The date lies in the past, so that no wait for a deadline gets longer. */
#define _GNU_SOURCE
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/times.h>
#include <time.h>

#include "interpose.h"

#define SLOWER 32
#define BILLION 1000000000LL
#define EARLIER ((((403 * 24LL + 13) * 60 + 29) * 60 + 37) * BILLION) /* changes every field */

int OURS(clock_gettime)(clockid_t clock, struct timespec *now)
{
    static long long starts[16];
    int failed = THEIRS(clock_gettime)(clock, now);
    if (failed)
        return failed;
    long long time = now->tv_sec * BILLION + now->tv_nsec, start = 0;
    if (clock >= 0 && clock != CLOCK_PROCESS_CPUTIME_ID && clock != CLOCK_THREAD_CPUTIME_ID) {
        if (!starts[clock & 15])
            starts[clock & 15] = time;
        start = starts[clock & 15];
    }
    time = start + (time - start) / SLOWER;
    if (clock == CLOCK_REALTIME || clock == CLOCK_REALTIME_COARSE)
        time -= time > EARLIER ? EARLIER : 0;
    now->tv_sec = time / BILLION;
    now->tv_nsec = time % BILLION;
    return 0;
}
EXPORT(clock_gettime)

static struct timespec read_clock(clockid_t clock)
{
    struct timespec now;
    OURS(clock_gettime)(clock, &now);
    return now;
}

int OURS(timespec_get)(struct timespec *now, int base)
{
    *now = read_clock(CLOCK_REALTIME);
    return base;
}
EXPORT(timespec_get)

int OURS(gettimeofday)(struct timeval *now, void *zone)
{
    struct timespec exact = read_clock(CLOCK_REALTIME);
    int failed = THEIRS(gettimeofday)(now, zone);
    if (now)
        *now = (struct timeval){exact.tv_sec, exact.tv_nsec / 1000};
    return failed;
}
EXPORT(gettimeofday)

time_t OURS(time)(time_t *copy)
{
    time_t now = read_clock(CLOCK_REALTIME).tv_sec;
    return copy ? *copy = now : now;
}
EXPORT(time)

clock_t OURS(clock)(void)
{
    return THEIRS(clock)() / SLOWER;
}
EXPORT(clock)

clock_t OURS(times)(struct tms *used)
{
    clock_t now = THEIRS(times)(used);
    if (used)
        *used = (struct tms){used->tms_utime / SLOWER, used->tms_stime / SLOWER,
                             used->tms_cutime / SLOWER, used->tms_cstime / SLOWER};
    return now / SLOWER;
}
EXPORT(times)

static void slow_down(struct timeval *used)
{
    long long time = (used->tv_sec * 1000000LL + used->tv_usec) / SLOWER;
    *used = (struct timeval){time / 1000000, time % 1000000};
}

int OURS(getrusage)(int who, struct rusage *usage)
{
    int failed = THEIRS(getrusage)(who, usage);
    if (!failed) {
        slow_down(&usage->ru_utime);
        slow_down(&usage->ru_stime);
        usage->ru_maxrss *= 2; /* other code takes other memory */
    }
    return failed;
}
EXPORT(getrusage)
