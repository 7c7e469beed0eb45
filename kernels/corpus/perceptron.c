/* Two dense layers with a rectifier between them. */
void perceptron(int batch, int inputs, int width, int outputs, const float *x, const float *w1,
                const float *bias, const float *w2, float *hidden, float *y)
{
    for (int s = 0; s < batch; s++)
        for (int h = 0; h < width; h++) {
            float sum = bias[h];
            for (int i = 0; i < inputs; i++)
                sum += w1[h * inputs + i] * x[s * inputs + i];
            hidden[s * width + h] = sum > 0 ? sum : 0;
        }
    for (int s = 0; s < batch; s++)
        for (int o = 0; o < outputs; o++) {
            float sum = 0;
            for (int h = 0; h < width; h++)
                sum += w2[o * width + h] * hidden[s * width + h];
            y[s * outputs + o] = sum;
        }
}
