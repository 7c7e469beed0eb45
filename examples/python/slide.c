/* `signal` has count + taps - 1 samples. */
void slide(long count, long taps, const float *signal, const float *pattern, float *out)
{
    for (long i = 0; i < count; i++) {
        float sum = 0;
        for (long k = 0; k < taps; k++)
            sum += signal[i + k] * pattern[k];
        out[i] = sum;
    }
}
