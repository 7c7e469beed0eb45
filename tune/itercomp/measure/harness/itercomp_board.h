/* What a bare-metal board gives the harness. On a Cortex-M each function has a default, which a
   definition in the board's sources replaces. The start-up code calls main(). */
#ifndef ITERCOMP_BOARD_H
#define ITERCOMP_BOARD_H

#include <stdint.h>

/* Sets up clocks, caches and the serial port. */
void itercomp_board_init(void);
/* Returns when the text is sent. By default through semihosting. */
void itercomp_board_write(const char *text);
/* Counts up, and may wrap. Needed unless the board's timer is dwt or systick. */
uint32_t itercomp_board_ticks(void);

/* The harness defines these. On processors other than a Cortex-M, the board calls the first from
   a periodic interrupt, at least twice before its timer wraps, and the second on any fault. */
void itercomp_tick(void);
void itercomp_fault(uint32_t status);

#endif
