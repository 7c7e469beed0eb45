#ifndef BOARD_H
#define BOARD_H

#include <stdint.h>

void board_print(const char *text);
void board_print_number(uint32_t number);
void board_exit(int status) __attribute__((noreturn));

void board_start_counting(void);
uint32_t board_instructions(void);

#endif
