#include "mdct.h"

#include <math.h>

static float window[2 * LINES];
static float basis[LINES][2 * LINES];

void mdct_init(void)
{
    for (int n = 0; n < 2 * LINES; n++) {
        window[n] = (float)sin(M_PI / (2 * LINES) * (n + 0.5));
        for (int k = 0; k < LINES; k++)
            basis[k][n] = (float)(sqrt(2.0 / LINES) * cos(M_PI / LINES * (n + 0.5 + LINES / 2.0) * (k + 0.5)));
    }
}

void mdct(const float *block, float *lines)
{
    float windowed[2 * LINES];
    for (int n = 0; n < 2 * LINES; n++)
        windowed[n] = block[n] * window[n];
    for (int k = 0; k < LINES; k++) {
        float sum = 0.0f;
        for (int n = 0; n < 2 * LINES; n++)
            sum += windowed[n] * basis[k][n];
        lines[k] = sum;
    }
}

void imdct(const float *lines, float *overlap, float *out)
{
    float block[2 * LINES];
    for (int n = 0; n < 2 * LINES; n++) {
        float sum = 0.0f;
        for (int k = 0; k < LINES; k++)
            sum += lines[k] * basis[k][n];
        block[n] = sum * window[n];
    }
    for (int n = 0; n < LINES; n++) {
        out[n] = overlap[n] + block[n];
        overlap[n] = block[LINES + n];
    }
}
