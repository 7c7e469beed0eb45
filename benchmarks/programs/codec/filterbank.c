#include "filterbank.h"

#include <math.h>
#include <string.h>

#define PERIOD (2 * BANDS)

static float window[TAPS];
static float analysis_matrix[BANDS][PERIOD];
static float synthesis_matrix[PERIOD][BANDS];

static double bessel_i0(double x)
{
    double sum = 1.0, term = 1.0;
    for (int k = 1; k < 40; k++) {
        term *= x * x / (4.0 * k * k);
        sum += term;
    }
    return sum;
}

void filterbank_init(void)
{
    /* A Kaiser low-pass, whose cutoff makes neighbouring bands' powers add up to one. */
    const double centre = (TAPS - 1) / 2.0, cutoff = 1.1325 * M_PI / PERIOD, beta = 9.0;
    for (int n = 0; n < TAPS; n++) {
        double t = n - centre, edge = t / centre;
        double tap = sin(cutoff * t) / (M_PI * t) * bessel_i0(beta * sqrt(1.0 - edge * edge)) / bessel_i0(beta);
        window[n] = (float)(n / PERIOD % 2 ? -tap : tap);
    }
    for (int k = 0; k < BANDS; k++) {
        for (int n = 0; n < PERIOD; n++) {
            double angle = (2 * k + 1) * M_PI / PERIOD * (n - centre);
            double phase = k % 2 ? -M_PI / 4 : M_PI / 4;
            analysis_matrix[k][n] = (float)(2.0 * cos(angle + phase));
            synthesis_matrix[n][k] = (float)(2.0 * BANDS * cos(angle - phase));
        }
    }
}

void analyse(Analysis *state, const float in[BANDS], float subbands[BANDS])
{
    float folded[PERIOD];

    memmove(state->history + BANDS, state->history, (TAPS - BANDS) * sizeof(float));
    for (int i = 0; i < BANDS; i++)
        state->history[BANDS - 1 - i] = in[i];

    for (int i = 0; i < PERIOD; i++) {
        float sum = 0.0f;
        for (int j = i; j < TAPS; j += PERIOD)
            sum += state->history[j] * window[j];
        folded[i] = sum;
    }
    for (int k = 0; k < BANDS; k++) {
        float sum = 0.0f;
        for (int i = 0; i < PERIOD; i++)
            sum += analysis_matrix[k][i] * folded[i];
        subbands[k] = sum;
    }
}

void synthesise(Synthesis *state, const float subbands[BANDS], float out[BANDS])
{
    float wave[PERIOD];

    for (int i = 0; i < PERIOD; i++) {
        float sum = 0.0f;
        for (int k = 0; k < BANDS; k++)
            sum += synthesis_matrix[i][k] * subbands[k];
        wave[i] = sum;
    }
    for (int j = 0; j < TAPS; j += PERIOD)
        for (int i = 0; i < PERIOD; i++)
            state->pending[j + i] += wave[i] * window[j + i];

    memcpy(out, state->pending, BANDS * sizeof(float));
    memmove(state->pending, state->pending + BANDS, (TAPS - BANDS) * sizeof(float));
    memset(state->pending + TAPS - BANDS, 0, BANDS * sizeof(float));
}
