/* Arm's MPS2 board as QEMU emulates it: output through semihosting, and its first timer. */
#include "board.h"

struct timer {
    uint32_t control, value, reload;
};

#define TIMER ((volatile struct timer *)0x40000000)

enum { SYS_WRITE0 = 0x04, SYS_EXIT_EXTENDED = 0x20, APPLICATION_EXIT = 0x20026 };

static void semihost(uint32_t operation, const void *argument)
{
    register uint32_t r0 __asm__("r0") = operation;
    register const void *r1 __asm__("r1") = argument;
    __asm__ volatile("bkpt 0xab" : "+r"(r0) : "r"(r1) : "memory");
}

void board_print(const char *text) { semihost(SYS_WRITE0, text); }

void board_print_number(uint32_t number)
{
    char digits[11];
    char *first = digits + sizeof digits;
    *--first = '\0';
    do
        *--first = (char)('0' + number % 10);
    while (number /= 10);
    board_print(first);
}

void board_exit(int status)
{
    const uint32_t reason[] = {APPLICATION_EXIT, (uint32_t)status};
    for (;;)
        semihost(SYS_EXIT_EXTENDED, reason);
}

void board_start_counting(void)
{
    TIMER->reload = UINT32_MAX;
    TIMER->value = UINT32_MAX;
    TIMER->control = 1;
}

/* Under -icount shift=7 an instruction takes 128 ns, and a tick takes 40. */
uint32_t board_instructions(void) { return (uint32_t)((uint64_t)~TIMER->value * 40 / 128); }
