/* A 3 x 3 convolution layer over padded planes. */
void convolve_channels(int outputs, int inputs, int h, int w, const float in[inputs][h + 2][w + 2],
                       const float weights[outputs][inputs][3][3], float out[outputs][h][w])
{
    for (int o = 0; o < outputs; o++)
        for (int y = 0; y < h; y++)
            for (int x = 0; x < w; x++) {
                float sum = 0;
                for (int c = 0; c < inputs; c++)
                    for (int dy = 0; dy < 3; dy++)
                        for (int dx = 0; dx < 3; dx++)
                            sum += weights[o][c][dy][dx] * in[c][y + dy][x + dx];
                out[o][y][x] = sum;
            }
}
