#include "crc.h"
#include <itercomp/crc32.h>
#include <stdio.h>

#define QUOTED(x) #x
#define NAME(x) QUOTED(x)

int main(void)
{
    const unsigned long crc = crc32(9, (const uint8_t *)"123456789");
    printf("%08lx, by %s\n", crc, NAME(ITERCOMP_CRC32_METHOD));
    return crc != 0xCBF43926;
}
