/* The first timer of the MPS2 boards. QEMU's cycle counter always reads 0. */
#include <itercomp_board.h>

struct timer {
    uint32_t control, value, reload;
};

#define TIMER ((volatile struct timer *)0x40000000)

void itercomp_board_init(void)
{
    TIMER->reload = UINT32_MAX;
    TIMER->value = UINT32_MAX;
    TIMER->control = 1;
}

uint32_t itercomp_board_ticks(void) { return ~TIMER->value; }
