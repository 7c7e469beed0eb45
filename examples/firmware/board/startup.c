#include "board.h"

#define CPACR (*(volatile uint32_t *)0xe000ed88)

extern uint32_t data_image[], data_start[], data_end[], bss_start[], bss_end[], stack_top[];
int main(void);

void reset(void)
{
    CPACR |= 0xfu << 20; /* the floating-point unit */
    __asm__ volatile("dsb\n\tisb" ::: "memory");
    /* There is no libc, and without volatile these loops become calls into it. */
    const uint32_t *image = data_image;
    for (volatile uint32_t *word = data_start; word < data_end; word++)
        *word = *image++;
    for (volatile uint32_t *word = bss_start; word < bss_end; word++)
        *word = 0;
    board_exit(main());
}

static void fault(void)
{
    board_print("fault\n");
    board_exit(1);
}

__attribute__((used, section(".vectors"))) static const struct {
    uint32_t *stack;
    void (*reset)(void), (*nmi)(void), (*hard_fault)(void);
} vectors = {stack_top, reset, fault, fault};
