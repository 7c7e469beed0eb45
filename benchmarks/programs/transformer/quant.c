#include "quant.h"

#include <math.h>
#include <stdlib.h>

#include "util.h"

QMatrix qmatrix_new(int rows, int cols, int group)
{
    QMatrix m = {rows, cols, group, NULL, NULL};
    m.values = xcalloc((size_t)rows * cols, sizeof *m.values);
    m.scales = xcalloc((size_t)rows * cols / group, sizeof *m.scales);
    return m;
}

void qmatrix_free(QMatrix *m)
{
    free(m->values);
    free(m->scales);
}

void quantize(QMatrix *m, const float *x)
{
    int groups = m->rows * m->cols / m->group;
    for (int g = 0; g < groups; g++) {
        const float *src = x + (size_t)g * m->group;
        int8_t *dst = m->values + (size_t)g * m->group;
        float peak = 0.0f;
        for (int i = 0; i < m->group; i++) {
            float a = fabsf(src[i]);
            if (a > peak)
                peak = a;
        }
        float inverse = peak > 0.0f ? 127.0f / peak : 0.0f;
        for (int i = 0; i < m->group; i++)
            dst[i] = (int8_t)lrintf(src[i] * inverse);
        m->scales[g] = peak / 127.0f;
    }
}

void dequantize_row(float *out, const QMatrix *m, int row)
{
    size_t first = (size_t)row * m->cols;
    for (int i = 0; i < m->cols; i++)
        out[i] = m->values[first + i] * m->scales[(first + i) / m->group];
}

static inline int32_t dot_i8(const int8_t *a, const int8_t *b, int n)
{
    int32_t sum = 0;
    for (int i = 0; i < n; i++)
        sum += a[i] * b[i];
    return sum;
}

void linear(float *out, const QMatrix *x, const QMatrix *w)
{
    const int n = w->cols, group = w->group, groups = n / group;
    for (int t = 0; t < x->rows; t++) {
        const int8_t *xq = x->values + (size_t)t * n;
        const float *xs = x->scales + (size_t)t * groups;
        for (int i = 0; i < w->rows; i++) {
            const int8_t *wq = w->values + (size_t)i * n;
            const float *ws = w->scales + (size_t)i * groups;
            float sum = 0.0f;
            for (int g = 0; g < groups; g++)
                sum += (float)dot_i8(xq + g * group, wq + g * group, group) * xs[g] * ws[g];
            out[(size_t)t * w->rows + i] = sum;
        }
    }
}
