#include "distance.h"

int squared_distance(const uint8_t *a, const uint8_t *b, int length)
{
    int sum = 0;
    for (int i = 0; i < length; i++)
        sum += (a[i] - b[i]) * (a[i] - b[i]);
    return sum;
}
