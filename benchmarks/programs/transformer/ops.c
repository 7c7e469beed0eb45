#include "ops.h"

#include <math.h>
#include <string.h>

void rms_norm(float *out, const float *x, const float *gain, int n)
{
    float squares = 0.0f;
    for (int i = 0; i < n; i++)
        squares += x[i] * x[i];
    float scale = 1.0f / sqrtf(squares / n + 1e-5f);
    for (int i = 0; i < n; i++)
        out[i] = x[i] * scale * gain[i];
}

void softmax(float *x, int n)
{
    float top = x[0];
    for (int i = 1; i < n; i++)
        if (x[i] > top)
            top = x[i];
    float sum = 0.0f;
    for (int i = 0; i < n; i++) {
        x[i] = expf(x[i] - top);
        sum += x[i];
    }
    for (int i = 0; i < n; i++)
        x[i] /= sum;
}

void swiglu(float *gate, const float *up, int n)
{
    for (int i = 0; i < n; i++)
        gate[i] = gate[i] / (1.0f + expf(-gate[i])) * up[i];
}

void add_to(float *x, const float *y, int n)
{
    for (int i = 0; i < n; i++)
        x[i] += y[i];
}

void rotate(float *x, const float *turns, int heads, int head_size)
{
    for (int h = 0; h < heads; h++, x += head_size) {
        for (int i = 0; i < head_size; i += 2) {
            float re = x[i], im = x[i + 1];
            x[i] = re * turns[i] - im * turns[i + 1];
            x[i + 1] = re * turns[i + 1] + im * turns[i];
        }
    }
}

void attend(float *out, const float *query, const float *keys, const float *values,
            float *scores, int length, int head_size, int stride)
{
    const float scale = 1.0f / sqrtf((float)head_size);
    for (int t = 0; t < length; t++) {
        const float *key = keys + (size_t)t * stride;
        float score = 0.0f;
        for (int i = 0; i < head_size; i++)
            score += query[i] * key[i];
        scores[t] = score * scale;
    }
    softmax(scores, length);

    memset(out, 0, head_size * sizeof *out);
    for (int t = 0; t < length; t++) {
        const float *value = values + (size_t)t * stride;
        for (int i = 0; i < head_size; i++)
            out[i] += scores[t] * value[i];
    }
}
