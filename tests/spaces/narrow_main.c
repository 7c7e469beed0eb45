/* Compares `rewritten` with `original`, on random elements and on the most negative ones. */
#include <stdint.h>
#include <string.h>

typedef void kernel(int n, int m, const A *a, const B *b, C *c);
kernel original, rewritten;

enum { ROOM = 80 * 80 };
static A a[ROOM];
static B b[ROOM];
static C expected[ROOM], actual[ROOM];

int main(void)
{
    static const int sizes[][2] = {{1, 1}, {3, 2}, {17, 33}, {64, 64}, {37, 71}};
    uint32_t state = 1;
    for (int extreme = 0; extreme < 2; extreme++)
        for (int size = 0; size < 5; size++) {
            for (int i = 0; i < ROOM; i++) {
                state = state * 1664525u + 1013904223u;
                a[i] = (A)(extreme ? 1u << (8 * sizeof(A) - 1) : state >> 16);
                b[i] = (B)(extreme ? 1u << (8 * sizeof(B) - 1) : state >> 9);
                expected[i] = actual[i] = (C)i;
            }
            original(sizes[size][0], sizes[size][1], a, b, expected);
            rewritten(sizes[size][0], sizes[size][1], a, b, actual);
            if (memcmp(expected, actual, sizeof actual))
                return 1;
        }
    return 0;
}
