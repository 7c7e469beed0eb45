/* Replays a call: a fork at the function's entry has an exact copy of all that it can reach.

   The first fork, the scout, runs the reference and notes what the call wrote. It then lets the
   program go on for a moment, so that short calls are timed many together, each on its own data.
   Every later fork runs one variant through the same calls. */
#include "runtime.h"

#include <errno.h>
#include <fcntl.h>
#include <sched.h>
#include <signal.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MOST_PAGES = 1 << 22, STALL = 50000000, ENOUGH_MILLISECONDS = 6, MOST_CROWDED = 6 };

static struct replay *const replay = &itercomp_state.replay;

static void set_timer(int which, word after)
{
    const struct itimerval timer = {.it_value = {after / 1000000000, after % 1000000000 / 1000}};
    setitimer(which, &timer, NULL);
}

/* A variant is stopped by its CPU time, so that a busy machine does not make it look slow. */
static void set_alarm(word after)
{
    set_timer(ITIMER_PROF, replay->is_scout ? 0 : after);
    set_timer(ITIMER_REAL, replay->is_scout ? after : MOST_CROWDED * after);
}

static void finish(enum verdict verdict)
{
    set_alarm(0);
    replay->report->verdict = verdict;
    if (replay->is_scout && verdict == AGREES)
        itercomp_list_used();
    _exit(HAS_REPORTED);
}

/* Whatever stops the scout after its first call only ends the calls that are timed. */
static void stopped(int signal)
{
    const int is_enough = replay->is_scout && replay->report->calls;
    const int is_late = signal == SIGALRM || signal == SIGPROF;
    finish(is_enough ? AGREES : is_late ? TOO_SLOW : signal == SIGSYS ? REACHED_OUTSIDE : CRASHED);
}

static void catch_signals(void)
{
    static const int caught[] = {SIGALRM, SIGPROF, SIGSYS, SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT, SIGTRAP};
    struct sigaction action = {.sa_handler = stopped};
    sigset_t blocked;
    sigfillset(&blocked);
    action.sa_mask = blocked;
    for (size_t at = 0; at < sizeof caught / sizeof *caught; at++) {
        sigaction(caught[at], &action, NULL);
        sigdelset(&blocked, caught[at]);
    }
    sigprocmask(SIG_SETMASK, &blocked, NULL);
}

static void check_first_call(const struct itercomp_call *call)
{
    struct itimerval left, cpu_left;
    const struct itimerval never = {{0, 0}, {0, 0}};
    const word before = nanoseconds(), cpu_before = nanoseconds_on(CLOCK_THREAD_CPUTIME_ID);
    setitimer(ITIMER_REAL, &never, &left);
    setitimer(ITIMER_PROF, &never, &cpu_left);
    memcpy(replay->report->result, call->result, sizeof call->result);
    if (!itercomp_hash_written(replay->is_scout ? replay->expected : replay->written))
        finish(NO_SANDBOX);
    replay->cpu_started += nanoseconds_on(CLOCK_THREAD_CPUTIME_ID) - cpu_before;
    replay->started += nanoseconds() - before;
    setitimer(ITIMER_REAL, &left, NULL);
    setitimer(ITIMER_PROF, &cpu_left, NULL);
    if (replay->is_scout)
        set_alarm(replay->capture->window);
}

/* Another process's turn is never shorter than this, so most calls need no look at the clocks. */
static int may_have_waited(word passed)
{
    return passed > itercomp_state.results->ticks_per_millisecond / 5;
}

/* Asking for the CPU time often ends our turn. So that is done first here, and last below. */
word itercomp_replay_starts(void)
{
    if (may_have_waited(ticks() - replay->last_tick)) {
        const word busy = nanoseconds_on(CLOCK_THREAD_CPUTIME_ID) - replay->cpu_started;
        replay->waited = nanoseconds() - replay->started - busy;
    }
    return ticks();
}

/* The ticks of a call that has just ended, less those for which it had no CPU. */
static word busy_ticks(word taken)
{
    if (!may_have_waited(taken))
        return taken;
    const word before = replay->waited, passed = nanoseconds() - replay->started;
    replay->waited = passed - (nanoseconds_on(CLOCK_THREAD_CPUTIME_ID) - replay->cpu_started);
    const word waited = (replay->waited - before) / 1000 * itercomp_state.results->ticks_per_millisecond / 1000;
    return waited > 0 && waited < taken ? taken - waited : taken;
}

void itercomp_replayed(const struct itercomp_call *call, word taken)
{
    struct report *report = replay->report;
    if (call->is_timed) {
        replay->last_tick = call->started + taken;
        taken = busy_ticks(taken);
    }
    if (report->calls == 0 && replay->is_checked)
        check_first_call(call);
    report->calls++;
    if (!call->is_timed)
        return;
    report->ticks += taken;
    const word at = report->timed_calls++;
    if (replay->is_scout) {
        if (report->ticks > ENOUGH_MILLISECONDS * itercomp_state.results->ticks_per_millisecond)
            finish(AGREES);
        return;
    }
    report->stretches[at * STRETCHES / replay->calls] += taken;
    if (report->timed_calls < replay->calls)
        return;
    const word busy = nanoseconds_on(CLOCK_THREAD_CPUTIME_ID) - replay->cpu_started;
    report->nanoseconds = nanoseconds() - replay->started;
    report->waited = report->nanoseconds - busy;
    finish(AGREES);
}

/* Unlike fork(), it runs none of the program's handlers, and the child's end sends no signal. */
static pid_t quiet_fork(void)
{
    const pid_t child = (pid_t)syscall(SYS_clone, 0, 0, 0, 0, 0);
    if (child == 0)
        prctl(PR_SET_PDEATHSIG, SIGKILL);
    return child;
}

static void wait_for(pid_t child)
{
    while (child > 0 && waitpid(child, NULL, __WALL) < 0 && errno == EINTR) {
    }
}

/* One replay would leave the data in the caches for the next, where the program finds it cold. */
static void empty_the_caches(void)
{
    for (word at = 0; replay->swept && at < itercomp_state.plan->sweep; at += 64)
        (void)replay->swept[at];
}

static void *memory_to_sweep(size_t size)
{
    const int kind = MAP_PRIVATE | MAP_ANONYMOUS | MAP_POPULATE;
    void *const start = size ? mmap(NULL, size, PROT_READ | PROT_WRITE, kind, -1, 0) : MAP_FAILED;
    if (start == MAP_FAILED)
        return NULL;
    madvise(start, size, MADV_DONTFORK);
    return start;
}

/* True in the child, which is to make the call. Otherwise the child has ended, and reported. */
static int forked(const struct capture *capture, word trial, word timeout)
{
    *replay->report = (struct report){.verdict = CRASHED};
    empty_the_caches();
    const pid_t child = quiet_fork();
    if (child) {
        replay->report->verdict = child < 0 ? NO_SANDBOX : replay->report->verdict;
        wait_for(child);
        return 0;
    }
    replay->capture = capture;
    itercomp_apply(&itercomp_state.plan->trial[capture->first_trial + trial]);
    catch_signals();
    if (!itercomp_detach())
        finish(NO_SANDBOX);
    if (!replay->is_scout)
        itercomp_touch_used();
    if (!itercomp_confine())
        finish(NO_SANDBOX);
    set_alarm(timeout);
    replay->last_tick = replay->waited = 0;
    replay->started = nanoseconds();
    replay->cpu_started = nanoseconds_on(CLOCK_THREAD_CPUTIME_ID);
    return 1;
}

static enum verdict judged(const struct capture *capture)
{
    const unsigned char *own = replay->report->result, *expected = replay->expected_report->result;
    const size_t size = sizeof replay->report->result;
    if (replay->report->verdict != AGREES || !replay->is_checked)
        return (enum verdict)replay->report->verdict;
    const int is_alike =
        !memcmp(own, expected, size) || (capture->is_tolerant && itercomp_are_close(own, expected, size));
    return is_alike && itercomp_pages_agree() ? AGREES : DIFFERS;
}

/* Each stretch counts with its least time, so an interruption costs one stretch of one repeat. */
static word add_repeat(struct timing *timing, const struct report *report)
{
    word total = 0;
    for (int at = 0; at < STRETCHES; at++) {
        word *const least = &timing->stretches[at];
        *least = *least && *least < report->stretches[at] ? *least : report->stretches[at];
        total += *least;
    }
    timing->undisturbed += report->waited < report->nanoseconds / 20;
    if (replay->is_checked)
        timing->pools = report->pools;
    return total;
}

/* True in a child. The variants take turns, so that a slow spell falls on all alike. */
static int run_trials(const struct capture *capture, struct capture_result *result)
{
    struct timing *const timings = memset(replay->timings, 0, sizeof replay->timings);
    const word start = nanoseconds();
    word best = INT64_MAX, timeout = capture->timeout + 3 * capture->window;
    for (word repeat = 0; repeat < capture->repeats; repeat++) {
        for (word at = 0; at < capture->trials; at++) {
            struct replayed *const own = &result->trial[at];
            const int seen = timings[at].undisturbed;
            const int is_behind = at && seen && own->ticks - best > best / (seen == 1 ? 1 : 4);
            if (repeat && (own->verdict != AGREES || is_behind))
                continue;
            replay->is_checked = repeat == 0;
            replay->pools = timings[at].pools;
            if (forked(capture, at, timeout))
                return 1;
            const enum verdict verdict = judged(capture);
            if (!repeat || verdict != TOO_SLOW) /* else the machine has stalled */
                own->verdict = verdict;
            if (verdict != AGREES && at == 0 && !repeat)
                return 0;
            if (verdict != AGREES)
                continue;
            own->ticks = add_repeat(&timings[at], replay->report);
            best = own->ticks < best ? own->ticks : best;
            if (!repeat && !at)
                timeout = replay->report->nanoseconds * 3 / 2 + STALL;
        }
        if (nanoseconds() - start > capture->budget)
            break;
    }
    return 0;
}

/* True in a child. */
static int serve(const struct capture *capture, struct capture_result *result)
{
    const size_t list = sizeof(struct pages) + MOST_PAGES * sizeof(struct page);
    const size_t size = 4096 + 4 * list;
    const int kind = MAP_SHARED | MAP_ANONYMOUS | MAP_NORESERVE;
    char *const shared = mmap(NULL, size, PROT_READ | PROT_WRITE, kind, -1, 0);
    result->trial[0].verdict = NO_SANDBOX;
    if (shared == MAP_FAILED)
        return 0;
    replay->shared = (struct range){(uintptr_t)shared, (uintptr_t)shared + size};
    replay->report = (struct report *)shared;
    replay->expected_report = replay->report + 1;
    struct pages **lists[] = {&replay->written, &replay->expected, &replay->dirty, &replay->resident};
    for (size_t at = 0; at < 4; at++)
        *lists[at] = (struct pages *)(shared + 4096 + at * list);
    replay->most_pages = MOST_PAGES;

    replay->swept = memory_to_sweep(itercomp_state.plan->sweep);
    replay->is_scout = replay->is_checked = 1;
    if (forked(capture, 0, capture->timeout))
        return 1;
    replay->is_scout = 0;
    *replay->expected_report = *replay->report;
    result->trial[0].verdict = replay->report->verdict;
    replay->calls = result->calls = replay->report->timed_calls;
    if (replay->report->verdict == AGREES && run_trials(capture, result))
        return 1;
    unlink(itercomp_state.dump_path);
    munmap(shared, size);
    if (replay->swept)
        munmap((void *)replay->swept, itercomp_state.plan->sweep);
    return 0;
}

/* Caches stay warm on one CPU. */
static void stay_on_this_cpu(void)
{
    const int cpu = sched_getcpu();
    cpu_set_t one;
    CPU_ZERO(&one);
    if (cpu >= 0 && cpu < CPU_SETSIZE)
        CPU_SET(cpu, &one);
    sched_setaffinity(0, sizeof one, &one);
}

static int has_other_threads(void)
{
    struct stat tasks;
    return stat("/proc/self/task", &tasks) || tasks.st_nlink > 3;
}

void itercomp_capture(word index, uintptr_t frame)
{
    static char is_busy;
    const struct capture *capture = &itercomp_state.plan->capture[index];
    struct capture_result *result = &itercomp_state.results->capture[index];
    sigset_t all, blocked;
    cpu_set_t cpus;
    while (__atomic_test_and_set(&is_busy, __ATOMIC_ACQUIRE))
        sched_yield();
    sigfillset(&all);
    sigprocmask(SIG_SETMASK, &all, &blocked);
    const int has_cpus = !sched_getaffinity(0, sizeof cpus, &cpus);
    if (has_cpus)
        stay_on_this_cpu();
    replay->frame = frame;

    if (!has_other_threads()) {
        if (serve(capture, result))
            return;
    } else {
        /* They would change the memory between forks, and disturb the timing. */
        const pid_t program = getpid(), snapshot = quiet_fork();
        if (snapshot == 0) {
            kill(program, SIGSTOP);
            if (serve(capture, result))
                return;
            kill(program, SIGCONT);
            _exit(0);
        }
        wait_for(snapshot);
    }
    if (has_cpus)
        sched_setaffinity(0, sizeof cpus, &cpus);
    sigprocmask(SIG_SETMASK, &blocked, NULL);
    __atomic_clear(&is_busy, __ATOMIC_RELEASE);
}
