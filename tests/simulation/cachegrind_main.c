/* Calls the kernel once, on untouched arrays that start on a page as the simulator's do. */
#include <stdlib.h>

void kernel(int n, double *a, double *b, double *c);

static _Alignas(4096) double a[1 << 16], b[1 << 16], c[1 << 16];

int main(int count, char **arguments)
{
    kernel(atoi(arguments[count - 1]), a, b, c);
    return 0;
}
