#include <stddef.h>

/* out = in'. */
void transpose(size_t rows, size_t columns, const float *in, float *out)
{
    for (size_t r = 0; r < rows; r++)
        for (size_t c = 0; c < columns; c++)
            out[c * rows + r] = in[r * columns + c];
}
