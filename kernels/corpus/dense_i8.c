#include <stdint.h>

/* A quantised dense layer, scaled back into 8 bits. */
void dense_i8(int batch, int inputs, int outputs, const int8_t *x, const int8_t *weights,
              const int32_t *bias, int8_t *y)
{
    for (int s = 0; s < batch; s++)
        for (int o = 0; o < outputs; o++) {
            int32_t sum = bias[o];
            for (int i = 0; i < inputs; i++)
                sum += x[s * inputs + i] * weights[o * inputs + i];
            sum >>= 12;
            y[s * outputs + o] = (int8_t)(sum > 127 ? 127 : sum < -128 ? -128 : sum);
        }
}
