/* CRC-32 in three ways. No loop rewrite could turn one into another: macros choose. */
#include "crc.h"

#ifndef METHOD
#define METHOD bitwise
#endif

#define BIT(x) ((x) >> 1 ^ ((x) & 1 ? 0xEDB88320u : 0))
#define NIBBLE(x) BIT(BIT(BIT(BIT((uint32_t)(x)))))
#define FOUR(x) NIBBLE(x), NIBBLE(x + 1), NIBBLE(x + 2), NIBBLE(x + 3)

static const uint32_t table[16] = {FOUR(0), FOUR(4), FOUR(8), FOUR(12)};

__attribute__((unused)) static uint32_t bitwise(uint32_t crc)
{
    for (int bit = 0; bit < 8; bit++)
        crc = BIT(crc);
    return crc;
}

__attribute__((unused)) static uint32_t nibbles(uint32_t crc)
{
    crc = crc >> 4 ^ table[crc & 15];
    return crc >> 4 ^ table[crc & 15];
}

/* The two halves of a byte are looked up side by side. */
__attribute__((unused)) static uint32_t bytes(uint32_t crc)
{
    const uint32_t low = table[crc & 15];
    return crc >> 8 ^ low >> 4 ^ table[low & 15] ^ table[crc >> 4 & 15];
}

uint32_t crc32(int n, const uint8_t *data)
{
    uint32_t crc = 0xFFFFFFFFu;
    int i = 0;
#ifdef UNROLL
    for (; i + UNROLL <= n; i += UNROLL)
        for (int u = 0; u < UNROLL; u++)
            crc = METHOD(crc ^ data[i + u]);
#endif
    for (; i < n; i++)
        crc = METHOD(crc ^ data[i]);
    return ~crc;
}
