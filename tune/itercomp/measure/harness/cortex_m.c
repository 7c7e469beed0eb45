/* Timers, faults, guards and semihosting on any Cortex-M. The handlers have CMSIS's names, so a vendor's
   start-up file finds them. */
#if __ARM_ARCH_PROFILE == 'M'
#include "bare.h"
#include "itercomp_board.h"

#define REGISTER(address) (*(volatile uint32_t *)(address))
#define SYST_CSR REGISTER(0xe000e010)
#define SYST_RVR REGISTER(0xe000e014)
#define SYST_CVR REGISTER(0xe000e018)
#define ICSR REGISTER(0xe000ed04)
#define CFSR REGISTER(0xe000ed28)
#define MPU_TYPE REGISTER(0xe000ed90)
#define MPU_CTRL REGISTER(0xe000ed94)
#define MPU_RNR REGISTER(0xe000ed98)
#define MPU_RBAR REGISTER(0xe000ed9c)
#define MPU_RASR REGISTER(0xe000eda0)
#define DEMCR REGISTER(0xe000edfc)
#define DWT_CTRL REGISTER(0xe0001000)
#define DWT_CYCCNT REGISTER(0xe0001004)
#define DWT_LAR REGISTER(0xe0001fb0)

enum { SYSTICK_PENDING = 1 << 26, TRACE_ENABLE = 1 << 24, SYS_WRITE0 = 4 };

static volatile uint32_t periods;
__attribute__((used)) static void *sound_stack;

#if defined ITERCOMP_TIMER_DWT
uint32_t itercomp_board_ticks(void) { return DWT_CYCCNT; }
#elif defined ITERCOMP_TIMER_SYSTICK
uint32_t itercomp_board_ticks(void)
{
    uint32_t before, pending, value;
    do {
        before = periods;
        pending = ICSR & SYSTICK_PENDING;
        value = SYST_CVR;
    } while (before != periods || pending != (ICSR & SYSTICK_PENDING));
    /* The interrupt is raised on reaching 0, so that is where a period starts. */
    return (before + !!pending) * ITERCOMP_TICK_PERIOD + (value ? ITERCOMP_TICK_PERIOD - value : 0);
}
#endif

void itercomp_start_interrupts(void)
{
    sound_stack = (void *)((uintptr_t)__builtin_frame_address(0) & -8);
#if defined ITERCOMP_TIMER_DWT
    DEMCR |= TRACE_ENABLE;
    DWT_LAR = 0xc5acce55; /* a Cortex-M7 starts locked */
    DWT_CTRL |= 1;
#endif
    SYST_RVR = ITERCOMP_TICK_PERIOD - 1;
    SYST_CVR = 0;
    SYST_CSR = 7; /* on, with its interrupt, at the processor's clock */
    __asm__ volatile("cpsie i" ::: "memory");
}

/* A call then meets the same number of interrupts in every run, and a short one meets none. */
void itercomp_align_interrupts(void)
{
#if !defined ITERCOMP_TIMER_SYSTICK
    SYST_CVR = 0;
#endif
}

/* With the regions of an Armv7-M's MPU that the board leaves free. */
void itercomp_forbid(char *const *guards, int count)
{
#if __ARM_ARCH == 7
    enum { ENABLE = 1, DEFAULT_MAP_ELSEWHERE = 4 };
    static uint32_t ours;
    for (int region = MPU_TYPE >> 8 & 31; region-- > 0;) {
        MPU_RNR = region;
        if (ours >> region & 1)
            MPU_RASR = 0;
        ours &= ~(1u << region);
        if (count > 0 && !(MPU_RASR & ENABLE)) {
            MPU_RBAR = (uint32_t)guards[0];
            MPU_RASR = (__builtin_ctz(ITERCOMP_GUARD) - 1) << 1 | ENABLE; /* with no access */
            ours |= 1u << region;
            guards++, count--;
        }
    }
    if (ours && !(MPU_CTRL & ENABLE))
        MPU_CTRL = DEFAULT_MAP_ELSEWHERE | ENABLE;
    __asm__ volatile("dsb\n\tisb" ::: "memory");
#else
    (void)guards, (void)count;
#endif
}

void SysTick_Handler(void)
{
    periods++;
    itercomp_tick();
}

__attribute__((used)) static void report_fault(void)
{
#if __ARM_ARCH_ISA_THUMB >= 2
    itercomp_fault(CFSR);
#else
    itercomp_fault(0);
#endif
}

/* The other faults are off at reset, and end up here. The stack pointer may be what failed. */
__attribute__((naked)) void HardFault_Handler(void)
{
    __asm__("ldr r0, =sound_stack\n\tldr r0, [r0]\n\tmov sp, r0\n\tbl report_fault\n\t.ltorg");
}

__attribute__((weak)) void itercomp_board_write(const char *text)
{
    register uint32_t operation __asm__("r0") = SYS_WRITE0;
    register const char *argument __asm__("r1") = text;
    __asm__ volatile("bkpt 0xab" : "+r"(operation) : "r"(argument) : "memory");
}
#endif
