/* Samples the call stack of every thread, by its own CPU time.

   A process writes $ITERCOMP_EXCHANGE/samples.<n>, which its forks share. Each sample is written at
   once, so none is lost however the process ends. The lines are, in hexadecimal:

       M <start> <end> <load bias> <path>       a module's code
       S <process> <thread> <microseconds> <address>...

   Each thread has its own timer, whose signal comes only while that thread runs. So no sleep and
   no read is interrupted. SIGURG is ignored by default, so resetting its handler kills nothing. */
#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <link.h>
#include <pthread.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <time.h>
#include <ucontext.h>
#include <unistd.h>
#include <unwind.h>

#include "interpose.h"

#define SIGNAL SIGURG
#define PERIOD 100 /* microseconds. The kernel looks only at each tick, so every tick is taken. */
#define MOST_FRAMES 32
#define MOST_RANGES 512
#define LONGEST_PATH 4096

static char path[LONGEST_PATH], executable[LONGEST_PATH];
static int file = -1, has_callers;
static struct stat identity;
static unsigned long tick = 1000; /* microseconds */
static pthread_key_t timer_key;
static struct { uintptr_t start, end; } ranges[MOST_RANGES];
static volatile int range_count, is_listing;

/* Far from the descriptors that a program counts on. */
static int open_high(int flags)
{
    int low = open(path, O_WRONLY | O_APPEND | O_CLOEXEC | flags, 0644);
    int high = low < 0 ? -1 : fcntl(low, F_DUPFD_CLOEXEC, 700);
    if (high < 0)
        return low;
    close(low);
    return high;
}

static void itercomp_sampler_write(const char *start, const char *end)
{
    struct stat now;
    /* The program may have closed it, and opened a file of its own under that number. */
    if (fstat(file, &now) || now.st_ino != identity.st_ino || now.st_dev != identity.st_dev)
        file = open_high(0);
    if (write(file, start, end - start) < 0)
        return;
}

static char *put_number(char *at, uintptr_t number)
{
    int shift = 8 * sizeof number - 4;
    while (shift && !(number >> shift))
        shift -= 4;
    for (*at++ = ' '; shift >= 0; shift -= 4)
        *at++ = "0123456789abcdef"[number >> shift & 15];
    return at;
}

static int is_known(uintptr_t address)
{
    for (int i = 0; i < range_count; i++)
        if (ranges[i].start <= address && address < ranges[i].end)
            return 1;
    return 0;
}

static int itercomp_sampler_module(struct dl_phdr_info *module, size_t size, void *unused)
{
    static char line[LONGEST_PATH + 64];
    const char *name = module->dlpi_name && *module->dlpi_name ? module->dlpi_name : executable;
    for (int i = 0; i < module->dlpi_phnum && range_count < MOST_RANGES; i++) {
        const ElfW(Phdr) *segment = &module->dlpi_phdr[i];
        uintptr_t start = module->dlpi_addr + segment->p_vaddr, end = start + segment->p_memsz;
        if (segment->p_type != PT_LOAD || !(segment->p_flags & PF_X) || is_known(start))
            continue;
        ranges[range_count].start = start;
        ranges[range_count].end = end;
        __sync_fetch_and_add(&range_count, 1);
        char *at = line;
        *at++ = 'M';
        at = put_number(put_number(put_number(at, start), end), module->dlpi_addr);
        *at++ = ' ';
        for (int k = 0; name[k] && k < LONGEST_PATH; k++)
            *at++ = name[k] == '\n' ? '?' : name[k];
        *at++ = '\n';
        itercomp_sampler_write(line, at);
    }
    return 0;
}

static void list_modules(void)
{
    if (__sync_lock_test_and_set(&is_listing, 1))
        return;
    dl_iterate_phdr(itercomp_sampler_module, 0);
    __sync_lock_release(&is_listing);
}

/* 0 on other processors, where only the unwinder tells. */
static uintptr_t interrupted_at(const ucontext_t *context)
{
#if defined __x86_64__
    return context->uc_mcontext.gregs[REG_RIP];
#elif defined __i386__
    return context->uc_mcontext.gregs[REG_EIP];
#elif defined __aarch64__
    return context->uc_mcontext.pc;
#elif defined __arm__
    return context->uc_mcontext.arm_pc;
#elif defined __riscv
    return context->uc_mcontext.__gregs[0];
#else
    return 0;
#endif
}

struct stack {
    uintptr_t frames[MOST_FRAMES];
    int depth, skipped;
};

static _Unwind_Reason_Code itercomp_sampler_frame(struct _Unwind_Context *context, void *data)
{
    struct stack *stack = data;
    int is_interrupted = 0;
    uintptr_t address = _Unwind_GetIPInfo(context, &is_interrupted);
    if (!address)
        return _URC_END_OF_STACK;
    if (stack->depth) /* a return address may lie beyond an inlined call */
        stack->frames[stack->depth++] = address - !is_interrupted;
    else if (stack->frames[0] ? address == stack->frames[0] : is_interrupted)
        stack->frames[stack->depth++] = address;
    else
        stack->skipped++;
    return stack->depth < MOST_FRAMES && stack->skipped < 8 ? _URC_NO_REASON : _URC_END_OF_STACK;
}

static void itercomp_sampler_sample(int signal, siginfo_t *info, void *context)
{
    if (info->si_code != SI_TIMER)
        return;
    int error = errno, cancel;
    pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &cancel);
    struct stack stack = {{interrupted_at(context)}, 0, 0};
    if (has_callers)
        _Unwind_Backtrace(itercomp_sampler_frame, &stack);
    /* A tick stands for a whole period, however briefly the thread has lived. A long system call
       spans several. */
    unsigned long ticks = ((info->si_overrun + 1ul) * PERIOD + tick / 2) / tick;
    char line[(MOST_FRAMES + 4) * 17], *at = line;
    *at++ = 'S';
    at = put_number(put_number(at, getpid()), syscall(SYS_gettid));
    at = put_number(at, (ticks ? ticks : 1) * tick);
    int is_new = 0;
    for (int i = 0; i < stack.depth || !i; i++) {
        is_new |= !is_known(stack.frames[i]);
        at = put_number(at, stack.frames[i]);
    }
    *at++ = '\n';
    if (is_new)
        list_modules();
    itercomp_sampler_write(line, at);
    pthread_setcancelstate(cancel, &cancel);
    errno = error;
}

/* Through system calls, since some C libraries hide timers for one thread, or need -lrt. */
static void itercomp_sampler_start_timer(void)
{
    struct { union sigval value; int signal, notify, thread, padding[16]; } event = {
        {0}, SIGNAL, 4 /* SIGEV_THREAD_ID */, syscall(SYS_gettid)};
    int timer;
    if (syscall(SYS_timer_create, CLOCK_THREAD_CPUTIME_ID, &event, &timer))
        return;
    pthread_setspecific(timer_key, (void *)(intptr_t)(timer + 1));
#ifdef SYS_timer_settime
    long period[4] = {0, PERIOD * 1000, 0, PERIOD * 1000};
    syscall(SYS_timer_settime, timer, 0, period, 0);
#else
    long long period[4] = {0, PERIOD * 1000, 0, PERIOD * 1000};
    syscall(SYS_timer_settime64, timer, 0, period, 0);
#endif
    sigset_t ours;
    sigemptyset(&ours);
    sigaddset(&ours, SIGNAL);
    syscall(SYS_rt_sigprocmask, SIG_UNBLOCK, &ours, 0, _NSIG / 8);
}

static void itercomp_sampler_end_timer(void *timer)
{
    syscall(SYS_timer_delete, (int)(intptr_t)timer - 1);
}

__attribute__((constructor(101))) static void itercomp_sampler_start(void)
{
    const char *folder = getenv("ITERCOMP_EXCHANGE");
    int error = errno;
    if (!folder || *path)
        return;
    int number = getpid();
    do
        snprintf(path, sizeof path, "%s/samples.%d", folder, number++);
    while ((file = open_high(O_CREAT | O_EXCL)) < 0 && errno == EEXIST);
    if (file >= 0 && !fstat(file, &identity)) {
        if (readlink("/proc/self/exe", executable, sizeof executable - 1) < 0)
            *executable = 0;
        list_modules();
        struct timespec coarse;
        if (!clock_getres(CLOCK_MONOTONIC_COARSE, &coarse) && coarse.tv_nsec > 1000000)
            tick = coarse.tv_nsec / 1000;
        has_callers = !getenv("ITERCOMP_NO_CALLERS");
        struct stack stack = {{0}, 0, 0};
        if (has_callers) /* its first use takes locks */
            _Unwind_Backtrace(itercomp_sampler_frame, &stack);
        struct sigaction action = {.sa_flags = SA_SIGINFO | SA_RESTART};
        action.sa_sigaction = itercomp_sampler_sample;
        sigaction(SIGNAL, &action, 0);
        pthread_key_create(&timer_key, itercomp_sampler_end_timer);
        pthread_atfork(0, 0, itercomp_sampler_start_timer);
        itercomp_sampler_start_timer();
    }
    errno = error;
}

struct thread {
    void *(*function)(void *);
    void *argument;
};

static void *itercomp_sampler_thread(void *data)
{
    struct thread thread = *(struct thread *)data;
    free(data);
    itercomp_sampler_start_timer();
    return thread.function(thread.argument);
}

static struct thread *wrapped(void *(*function)(void *), void *argument)
{
    itercomp_sampler_start(); /* a library's constructor may come before ours */
    struct thread *thread = file < 0 ? 0 : malloc(sizeof *thread);
    if (thread)
        *thread = (struct thread){function, argument};
    return thread;
}

int OURS(pthread_create)(void *id, const void *options, void *(*function)(void *), void *argument)
{
    struct thread *thread = wrapped(function, argument);
    int error = THEIRS(pthread_create)(
        id, options, thread ? itercomp_sampler_thread : function, thread ? thread : argument);
    if (error)
        free(thread);
    return error;
}
EXPORT(pthread_create)

#ifndef ITERCOMP_STATIC
/* The function returns an int, in the register that would hold a pointer. */
int OURS(thrd_create)(void *id, void *(*function)(void *), void *argument)
{
    struct thread *thread = wrapped(function, argument);
    int error = THEIRS(thrd_create)(
        id, thread ? itercomp_sampler_thread : function, thread ? thread : argument);
    if (error)
        free(thread);
    return error;
}
EXPORT(thrd_create)
#endif

/* Workers often block every signal. */
static const sigset_t *without_ours(int how, const sigset_t *set, sigset_t *copy)
{
    if (!set || how == SIG_UNBLOCK || file < 0)
        return set;
    *copy = *set;
    sigdelset(copy, SIGNAL);
    return copy;
}

int OURS(pthread_sigmask)(int how, const sigset_t *set, sigset_t *old)
{
    sigset_t copy;
    return THEIRS(pthread_sigmask)(how, without_ours(how, set, &copy), old);
}
EXPORT(pthread_sigmask)

int OURS(sigprocmask)(int how, const sigset_t *set, sigset_t *old)
{
    sigset_t copy;
    return THEIRS(sigprocmask)(how, without_ours(how, set, &copy), old);
}
EXPORT(sigprocmask)
