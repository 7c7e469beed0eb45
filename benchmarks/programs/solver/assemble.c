#include "assemble.h"

#include <stdint.h>

/* Grains of 4^3 nodes, one in four of which conducts well. */
static double conductivity(int x, int y, int z)
{
    uint32_t grain = (uint32_t)((z / 4 * 97 + y / 4) * 89 + x / 4) * 2654435761u;
    return grain >> 30 ? 1.0 : 40.0;
}

static int inside(int i, int side)
{
    return i >= 0 && i < side;
}

Csr assemble(int side, double time_step)
{
    const int rows = side * side * side;
    Csr a = csr_new(rows, 27 * rows);
    int count = 0;
    for (int row = 0; row < rows; row++) {
        const int x = row % side, y = row / side % side, z = row / side / side;
        const double own = conductivity(x, y, z);
        double total = 1.0;
        for (int near = 0; near < 27; near++) {
            const int dx = near % 3 - 1, dy = near / 3 % 3 - 1, dz = near / 9 - 1;
            const int distance = dx * dx + dy * dy + dz * dz;
            if (distance == 0) {
                a.diagonal[row] = count;
                a.column[count++] = row;
            } else if (inside(x + dx, side) && inside(y + dy, side) && inside(z + dz, side)) {
                const double other = conductivity(x + dx, y + dy, z + dz);
                const double coupling = time_step * 2.0 * own * other / (own + other) / distance;
                a.column[count] = row + (dz * side + dy) * side + dx;
                a.value[count++] = -coupling;
                total += coupling;
            } else if (z + dz < 0) {
                total += time_step * own / distance; /* the floor is held at zero */
            }
        }
        a.value[a.diagonal[row]] = total;
        a.start[row + 1] = count;
    }
    return a;
}
