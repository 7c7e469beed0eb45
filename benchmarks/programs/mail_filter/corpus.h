#ifndef CORPUS_H
#define CORPUS_H

#include <stddef.h>
#include <stdint.h>

/* Fills `text` with a made-up message, of fewer than `size` bytes. */
void make_message(char *text, size_t size, uint32_t seed);

#endif
