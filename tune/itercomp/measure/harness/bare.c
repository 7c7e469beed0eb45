/* The harness on bare metal: no heap, no stdio, no files. target/frames.py reads what it prints. */
#include "bare.h"
#include "harness.h"
#include "itercomp_board.h"

enum { CANARY = ITERCOMP_GUARD, ALIGNMENT = 32, MOST_GUARDS = 8 };
enum ending {
    FINISHED, FAULTED, TIMED_OUT, OUT_OF_MEMORY, STACK_OVERFLOWED, TIMER_STILL, TIMER_BACKWARD
};

extern char end[]; /* of the static data, from the linker script */

static char *unused, *limit;
static unsigned char pattern;
/* The canaries that arrays lie flush against, the largest array's first. */
static char *guards[MOST_GUARDS + 1];
static size_t guarded_bytes[MOST_GUARDS + 1];
static int guard_count;
static uint32_t checksum;
static volatile int64_t elapsed, deadline;
static volatile uint32_t last_ticks;
static volatile int is_busy; /* the interrupt must keep away from the three above */

__attribute__((weak)) void itercomp_board_init(void) {}
#if __ARM_ARCH_PROFILE != 'M'
void itercomp_start_interrupts(void) {}
void itercomp_align_interrupts(void) {}
void itercomp_forbid(char *const *addresses, int count) { (void)addresses, (void)count; }
#endif

void itercomp_print(const char *text)
{
    for (const char *letter = text; *letter; letter++) {
        checksum ^= (unsigned char)*letter;
        for (int bit = 0; bit < 8; bit++)
            checksum = checksum >> 1 ^ (0xedb88320u & -(checksum & 1)); /* CRC-32 */
    }
    itercomp_board_write(text);
}

static void print_number(uint64_t number)
{
    char text[18] = " ";
    for (int digit = 16; digit > 0; digit--, number >>= 4)
        text[digit] = "0123456789abcdef"[number & 15];
    itercomp_print(text);
}

static void begin_frame(int64_t number)
{
    checksum = UINT32_MAX;
    itercomp_print("itercomp-begin");
    print_number(number);
    itercomp_print("\n");
}

static void end_frame(enum ending ending, uint32_t detail)
{
    itercomp_print("itercomp-end");
    print_number(ending);
    print_number(detail);
    print_number((uint32_t)~checksum);
    itercomp_print("\n");
}

/* The tuner ends the debugger or the emulator when it reads this. */
__attribute__((noreturn)) static void stop(void)
{
    is_busy = 1;
    itercomp_print("itercomp-over");
    print_number(itercomp_script[0]);
    itercomp_print("\n");
    for (;;) {
    }
}

/* Memory may be damaged by now, so the rest of the script is not run. */
__attribute__((noreturn)) static void give_up(enum ending ending, uint32_t detail)
{
    is_busy = 1;
    end_frame(ending, detail);
    stop();
}

void itercomp_fault(uint32_t status) { give_up(FAULTED, status); }

void itercomp_stop(void) { give_up(FINISHED, 0); }
void itercomp_enter(const char *folder) { (void)folder; }

static char *take(size_t bytes)
{
    if (unused > limit || bytes > (size_t)(limit - unused))
        give_up(OUT_OF_MEMORY, 0);
    unused += bytes;
    /* A canary always follows the data, where a stack that is too deep arrives first. */
    __builtin_memset(unused, pattern, CANARY);
    return unused - bytes;
}

static size_t to_multiple(uintptr_t address, size_t of) { return -address & (of - 1); }

void *itercomp_allocate(size_t bytes)
{
    take(to_multiple((uintptr_t)unused, 8));
    return __builtin_memset(take(bytes), 0, bytes);
}

static void add_guard(char *canary, size_t bytes)
{
    int at = guard_count;
    for (; at > 0 && guarded_bytes[at - 1] < bytes; at--) {
        guards[at] = guards[at - 1];
        guarded_bytes[at] = guarded_bytes[at - 1];
    }
    guards[at] = canary;
    guarded_bytes[at] = bytes;
    guard_count += guard_count < MOST_GUARDS;
}

/* Unless it is to be aligned, an array gets no more alignment than its size implies. */
void *itercomp_place(size_t bytes, int64_t lead, enum itercomp_placement placement)
{
    const int is_flush = placement != ITERCOMP_ALIGNED, at_end = placement == ITERCOMP_AT_END;
    const size_t aligned = !is_flush ? (size_t)lead : at_end ? bytes : 0;
    take(to_multiple((uintptr_t)unused + CANARY + aligned, is_flush ? CANARY : ALIGNMENT));
    take(CANARY);
    char *start = __builtin_memset(take(bytes), 0, bytes);
    take(CANARY);
    if (is_flush)
        add_guard(at_end ? start + bytes : start - CANARY, bytes);
    return start;
}

static int is_canary(const char *start)
{
    for (int i = 0; i < CANARY; i++)
        if ((unsigned char)start[i] != pattern)
            return 0;
    return 1;
}

int itercomp_surroundings_intact(const void *start, size_t bytes)
{
    return is_canary((const char *)start - CANARY) && is_canary((const char *)start + bytes);
}

static uint32_t ticks_between(uint32_t earlier, uint32_t later)
{
    return (later - earlier) & UINT32_MAX >> (32 - ITERCOMP_TIMER_BITS);
}

/* One step of over half the timer's range may be a debugger's pause, so a few are tried. */
static void check_timer(void)
{
    for (int step = 0; step < 4; step++) {
        const uint32_t first = itercomp_board_ticks();
        uint32_t ticks = 0;
        for (uint32_t reads = 0; !ticks && reads < ITERCOMP_TIMER_READS; reads++)
            ticks = ticks_between(first, itercomp_board_ticks());
        if (!ticks)
            give_up(TIMER_STILL, 0);
        if (ticks <= ticks_between(1, 0) / 2)
            return;
    }
    give_up(TIMER_BACKWARD, 0);
}

int64_t itercomp_now(void)
{
    is_busy = 1;
    const uint32_t ticks = itercomp_board_ticks();
    const int64_t now = elapsed + ticks_between(last_ticks, ticks);
    elapsed = now;
    last_ticks = ticks;
    is_busy = 0;
    return now;
}

/* Reading the timer here is what carries it past its wrapping. */
void itercomp_tick(void)
{
    if (!is_busy && itercomp_now() > deadline && deadline)
        give_up(TIMED_OUT, 0);
}

int64_t itercomp_ticks_per_microsecond(void) { return ITERCOMP_TICKS_PER_MICROSECOND; }

void itercomp_watchdog(int64_t ticks)
{
    if (ticks)
        itercomp_print("calling\n");
    if (ticks && unused != end) {
        /* So that a stack that is too deep does not reach our own variables. */
        take(to_multiple((uintptr_t)unused, CANARY));
        add_guard(unused, SIZE_MAX);
    }
    itercomp_forbid(guards, ticks ? guard_count : 0);
    const int64_t due = ticks ? itercomp_now() + ticks : 0;
    is_busy = 1;
    deadline = due;
    is_busy = 0;
    if (ticks)
        itercomp_align_interrupts();
    else if (unused != end && !is_canary(unused))
        give_up(STACK_OVERFLOWED, 0);
    else
        itercomp_print("returned\n");
}

int main(void)
{
    itercomp_board_init();
    itercomp_start_interrupts();
    const uintptr_t stack = (uintptr_t)__builtin_frame_address(0);
    uintptr_t top = (uintptr_t)end + (uintptr_t)itercomp_script[1];
    if (stack > (uintptr_t)end && stack < top)
        top = stack;
    limit = top - (uintptr_t)end > ITERCOMP_STACK + CANARY ? (char *)top - ITERCOMP_STACK - CANARY : end;

    itercomp_print("\n");
    const int64_t *word = itercomp_script + 3;
    for (int64_t done = 0; done < itercomp_script[2]; done++, word += 2 + word[1]) {
        begin_frame(itercomp_script[0] + done);
        if (!done)
            check_timer();
        const struct itercomp_request *request = (const void *)(word + 2);
        /* A stray read of the first, which is NaN, spoils a result. A stray update shows in the
           second alone. */
        pattern = request->placement == ITERCOMP_AT_START ? 0xff : 0xa5;
        unused = end;
        guard_count = 0;
        itercomp_choose(word[0]);
        itercomp_measure(request);
        end_frame(FINISHED, 0);
    }
    stop();
}
