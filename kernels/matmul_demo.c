/* Prints the time of one multiply, and a checksum that tuning must not change. */
#define _POSIX_C_SOURCE 199309L

#include "matmul.h"

#include <stdio.h>
#include <string.h>
#include <time.h>

enum { N = 512, RUNS = 5 };

static double a[N * N], b[N * N], c[N * N];

static double seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

int main(void)
{
    for (int i = 0; i < N * N; i++) {
        a[i] = i % 7 - 2;
        b[i] = i % 5 - 1;
    }
    double best = 0;
    for (int run = 0; run < RUNS; run++) {
        memset(c, 0, sizeof c);
        const double start = seconds();
        matmul(N, a, b, c);
        const double elapsed = seconds() - start;
        if (run == 0 || elapsed < best)
            best = elapsed;
    }
    double checksum = 0;
    for (int i = 0; i < N * N; i++)
        checksum += c[i] * (i % 11);
    printf("%8.2f ms %7.2f GFLOP/s   checksum %.0f\n", 1e3 * best, 2e-9 * N * N * N / best, checksum);
    return 0;
}
