/* Finds the nearest of COUNT descriptors to each of COUNT others, in COUNT^2 calls. */
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>

#include "distance.h"

enum { LENGTH = 32 };

int main(int argc, char **argv)
{
    const int count = argc == 2 ? atoi(argv[1]) : 0;
    uint8_t(*all)[LENGTH] = count > 0 ? calloc(count, 2 * LENGTH) : NULL;
    if (!all) {
        fprintf(stderr, "usage: %s COUNT\n", argv[0]);
        return 2;
    }
    uint32_t random = 1, checksum = 0;
    for (int i = 0; i < 2 * count; i++)
        for (int k = 0; k < LENGTH; k++)
            all[i][k] = (random = random * 1664525u + 1013904223u) >> 24;

    for (int i = 0; i < count; i++) {
        int nearest = 0, least = INT_MAX;
        for (int j = 0; j < count; j++) {
            int distance = squared_distance(all[i], all[count + j], LENGTH);
            if (distance < least) {
                least = distance;
                nearest = j;
            }
        }
        checksum = (checksum * 31 + nearest) * 31 + least;
    }
    printf("checksum %08x\n", (unsigned)checksum);
    free(all);
    return 0;
}
