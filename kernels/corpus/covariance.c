/* The sample covariance of n observations of d variables. */
void covariance(int n, int d, const double *x, double *mean, double *out)
{
    for (int p = 0; p < d; p++) {
        double sum = 0;
        for (int s = 0; s < n; s++)
            sum += x[s * d + p];
        mean[p] = sum / n;
    }
    for (int p = 0; p < d; p++)
        for (int q = 0; q <= p; q++) {
            double sum = 0;
            for (int s = 0; s < n; s++)
                sum += (x[s * d + p] - mean[p]) * (x[s * d + q] - mean[q]);
            out[p * d + q] = sum / (n - 1);
            out[q * d + p] = sum / (n - 1);
        }
}
