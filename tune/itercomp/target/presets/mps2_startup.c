/* Start-up code for Arm's MPS2 boards under QEMU. */
#include <stdint.h>

#define REGISTER(address) (*(volatile uint32_t *)(address))
#define CPACR REGISTER(0xe000ed88)
#define MPU_CTRL REGISTER(0xe000ed94)
#define MPU_RBAR REGISTER(0xe000ed9c)
#define MPU_RASR REGISTER(0xe000eda0)

typedef void (*handler)(void);

extern uint32_t __bss_start__[], __bss_end__[], __stack_top[];
extern const handler __init_array_start[], __init_array_end[];
int main(void);
void HardFault_Handler(void);
void SysTick_Handler(void);

/* Code lies in RAM on these boards. As with flash, a wild store must not change it. */
static void protect_code(void)
{
    enum { VALID = 1 << 4, READ_ONLY = 6 << 24, NORMAL = 1 << 17, SIZE_4M = 21 << 1, ENABLE = 1 };
    enum { DEFAULT_MAP_ELSEWHERE = 4 };
    MPU_RBAR = VALID;
    MPU_RASR = READ_ONLY | NORMAL | SIZE_4M | ENABLE;
    MPU_CTRL = DEFAULT_MAP_ELSEWHERE | ENABLE;
}

void Reset_Handler(void)
{
    CPACR |= 0xf << 20; /* the floating-point unit */
    protect_code();
    __asm__ volatile("dsb\n\tisb" ::: "memory");
    for (volatile uint32_t *word = __bss_start__; word < __bss_end__; word++)
        *word = 0;
    for (const handler *constructor = __init_array_start; constructor < __init_array_end; constructor++)
        (*constructor)();
    main();
}

__attribute__((used, section(".vectors"))) static const handler vectors[16] = {
    (handler)__stack_top, Reset_Handler, [2 ... 14] = HardFault_Handler, SysTick_Handler,
};
