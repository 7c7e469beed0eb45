#include <stdint.h>

/* Real and imaginary parts alternate. */
void complex_dot(const float *a, const float *b, float *result, uint32_t count)
{
    float real = 0.0f, imaginary = 0.0f;
    while (count--) {
        const float ar = *a++, ai = *a++, br = *b++, bi = *b++;
        real += ar * br - ai * bi;
        imaginary += ar * bi + ai * br;
    }
    *result++ = real;
    *result = imaginary;
}
