/* A stream of bits, the highest first. One Bits is either written or read. */
#ifndef BITS_H
#define BITS_H

#include <stdint.h>

typedef struct {
    uint8_t *next;
    uint64_t held;
    int count; /* of the bits held */
} Bits;

static inline void put_bits(Bits *b, uint32_t value, int count)
{
    b->held = b->held << count | value;
    for (b->count += count; b->count >= 8; b->count -= 8)
        *b->next++ = (uint8_t)(b->held >> (b->count - 8));
}

static inline uint32_t get_bits(Bits *b, int count)
{
    for (; b->count < count; b->count += 8)
        b->held = b->held << 8 | *b->next++;
    b->count -= count;
    return (uint32_t)(b->held >> b->count) & ((1u << count) - 1);
}

static inline void flush_bits(Bits *b)
{
    put_bits(b, 0, -b->count & 7);
}

#endif
