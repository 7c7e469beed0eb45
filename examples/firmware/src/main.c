/* Runs each kernel once, and prints a checksum of its output and the instructions that it took. */
#include "board.h"
#include "dsp.h"

enum { SAMPLES = 256, TAPS = 32, N = 32 };

static int16_t x[SAMPLES + TAPS - 1], h[TAPS], y[SAMPLES];
static float a[N * N], b[N * N], c[N * N];

static int32_t next_sample(void)
{
    static uint32_t state = 1;
    state = state * 1664525u + 1013904223u;
    return (int32_t)(state >> 16) - 32768;
}

static void report(const char *kernel, uint32_t checksum, uint32_t instructions)
{
    board_print(kernel);
    board_print(": checksum ");
    board_print_number(checksum);
    board_print(", instructions ");
    board_print_number(instructions);
    board_print("\n");
}

static void run_fir(void)
{
    for (int i = 0; i < SAMPLES + TAPS - 1; i++)
        x[i] = (int16_t)next_sample();
    for (int k = 0; k < TAPS; k++)
        h[k] = (int16_t)(next_sample() >> 2);

    board_start_counting();
    fir_q15(SAMPLES, TAPS, x, h, y);
    uint32_t instructions = board_instructions();

    uint32_t checksum = 0;
    for (int i = 0; i < SAMPLES; i++)
        checksum = checksum * 31 + (uint32_t)y[i];
    report("fir_q15", checksum, instructions);
}

static void run_matmul(void)
{
    /* With small whole numbers, the product is exact. */
    for (int i = 0; i < N * N; i++) {
        a[i] = (float)(next_sample() >> 8);
        b[i] = (float)(next_sample() >> 8);
    }

    board_start_counting();
    matmul_f32(N, a, b, c);
    uint32_t instructions = board_instructions();

    uint32_t checksum = 0;
    for (int i = 0; i < N * N; i++)
        checksum = checksum * 31 + (uint32_t)(int32_t)c[i];
    report("matmul_f32", checksum, instructions);
}

int main(void)
{
    run_fir();
    run_matmul();
    return 0;
}
