#ifndef DISTANCE_H
#define DISTANCE_H

#include <stdint.h>

int squared_distance(const uint8_t *a, const uint8_t *b, int length);

#endif
