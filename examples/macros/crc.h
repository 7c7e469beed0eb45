#include <stdint.h>

uint32_t crc32(int n, const uint8_t *data);
