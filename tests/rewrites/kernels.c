/* Kernels for the differential tests. Each is cut out at its comment and built alone. */

/* product */
void kernel(int n, int m, int ld, double *a, double *b, double *c)
{
    for (int i = 0; i < n; i++)
        for (int j = 0; j < m; j++) {
            double s = 0;
            for (int k = 0; k < n; k++)
                s += a[i * ld + k] * b[k * ld + j];
            c[i * ld + j] = s;
        }
}

/* int16_product */
void kernel(int n, int m, int ld, int16_t *a, int8_t *b, int32_t *c)
{
    for (int i = 0; i < n; i++)
        for (int j = 0; j < m; j++)
            for (int k = 0; k < n; k++)
                c[i * ld + j] += a[i * ld + k] * b[k * ld + j];
}

/* min_plus_if */
void kernel(int n, int m, int ld, float *a, float *b, float *c)
{
    for (int i = 0; i < n; i++)
        for (int j = 0; j < m; j++)
            for (int k = 0; k < n; k++)
                if (a[i * ld + k] + b[k * ld + j] < c[i * ld + j])
                    c[i * ld + j] = a[i * ld + k] + b[k * ld + j];
}

/* saturation */
void kernel(int n, int m, int ld, uint8_t *a, int8_t *b, uint8_t *c)
{
    for (int i = 0; i < n; i++)
        for (int j = 0; j < m; j++) {
            int s = 0;
            for (int k = 0; k < 5; k++)
                s += a[i * ld + j + k] * b[k];
            s >>= 6;
            c[i * ld + j] = s < 0 ? 0 : s > 255 ? 255 : s;
        }
}

/* lu */
void kernel(int n, int m, int ld, double *a, double *b, double *c)
{
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < i; j++) {
            for (int k = 0; k < j; k++)
                a[i * ld + j] -= a[i * ld + k] * a[k * ld + j];
            a[i * ld + j] /= a[j * ld + j];
        }
        for (int j = i; j < n; j++)
            for (int k = 0; k < i; k++)
                a[i * ld + j] -= a[i * ld + k] * a[k * ld + j];
    }
}

/* lower_triangle */
void kernel(int n, int m, int ld, double *a, double *b, double *c)
{
    for (int i = 0; i < n; i++) {
        for (int j = 0; j <= i; j++)
            c[i * ld + j] *= 0.5;
        for (int k = 0; k < m; k++)
            for (int j = 0; j <= i; j++)
                c[i * ld + j] += a[i * ld + k] * b[j * ld + k];
    }
}

/* banded */
void kernel(int n, int m, int ld, float *a, float *b, float *c)
{
    for (int i = 0; i < n; i++)
        for (int j = MAX(0, i - 3); j < MIN(m, i + 5); j++)
            c[i] += a[i * ld + j] * b[j];
}

/* gauss_seidel */
void kernel(int n, int m, int ld, double *a, double *b, double *c)
{
    for (int t = 0; t < 3; t++)
        for (int i = 1; i < n - 1; i++)
            for (int j = 1; j < m - 1; j++)
                c[i * ld + j] = (c[(i - 1) * ld + j] + c[i * ld + j - 1] + c[(i + 1) * ld + j] + c[i * ld + j + 1]) / 4;
}

/* reversed_fir */
void kernel(int n, int m, int ld, float *a, float *b, float *c)
{
    for (int i = m; i < n + m; i++) {
        float s = 0;
        for (int j = 0; j < m; j++)
            s += b[j] * a[i - j];
        c[i - m] = s;
    }
}

/* iir */
void kernel(int n, int m, int ld, float *a, float *b, float *c)
{
    for (int i = 0; i < n; i++) {
        float y = 0, z = 1;
        for (int j = 0; j < m; j++) {
            float x = a[i * ld + j] + 0.5f * y - 0.25f * z;
            z = y;
            y = x;
            c[i * ld + j] = x;
        }
    }
}

/* branches_on_data */
void kernel(int n, int m, int ld, float *a, float *b, float *c)
{
    for (int i = 0; i < n; i++)
        for (int j = 0; j < m; j++) {
            if (a[i * ld + j] > 0) {
                c[i * ld + j] = b[j * ld + i];
                a[i * ld + j] = -1;
            } else {
                c[i * ld + j] += 1;
            }
        }
}

/* steps_of_two */
void kernel(int n, int m, int ld, double *a, double *b, double *c)
{
    for (int i = 1; i < n; i += 2)
        for (int j = 0; j < m; j += 2)
            for (int k = 0; k < n; k++)
                c[i * ld + j] += a[i * ld + k] * b[k * ld + j + 1];
}

/* counting_down */
void kernel(int n, int m, int ld, double *a, double *b, double *c)
{
    for (int i = n - 1; i >= 0; i--)
        for (int j = m; j-- > 0;)
            for (int k = n - 1; k > i; k--)
                c[i * ld + j] -= a[i * ld + k] * c[k * ld + j];
}

/* unsigned_counters */
void kernel(int n, int m, int ld, float *a, float *b, float *c)
{
    for (unsigned i = 0; i < (unsigned)n; i++)
        for (size_t j = 1; j < (size_t)m; j++)
            for (uint8_t k = 0; k < 7; k++)
                c[i * ld + j] += a[i * ld + k] * b[k * ld + j - 1];
}

/* live_scalars */
void kernel(int n, int m, int ld, double *a, double *b, double *c)
{
    double last = 3, s = 1;
    for (int i = 0; i < n; i++)
        for (int j = 0; j < m; j++) {
            last = a[i * ld + j] * 2;
            c[i * ld + j] = last + s;
            s = b[i * ld + j];
        }
    total = last + s;
}

/* global_bounds */
void kernel(int n, int m, int ld, int32_t *a, int32_t *b, int32_t *c)
{
    for (int i = 0; i < rows; i++)
        for (int j = 0; j < m; j++)
            c[i * ld + j] = a[j * ld + i] + b[i * ld + j] / 3;
}

/* integer_reduction */
void kernel(int n, int m, int ld, int8_t *a, uint8_t *b, int32_t *c)
{
    int s = 0, top = -999;
    for (int i = 0; i < n; i++)
        for (int j = 0; j < m; j++) {
            s += a[i * ld + j] * b[i * ld + j];
            top = MAX(top, a[i * ld + j]);
        }
    c[0] = s;
    c[1] = top;
}

/* errno_calls */
void kernel(int n, int m, int ld, double *a, double *b, double *c)
{
    for (int i = 0; i < n; i++)
        for (int j = 0; j < m; j++)
            c[i * ld + j] = sqrt(a[j * ld + i] + 0.99) + log(fabs(b[i * ld + j]));
}

/* clamped_borders */
void kernel(int n, int m, int ld, float *a, float *b, float *c)
{
    for (int i = 0; i < n; i++)
        for (int j = 0; j < m; j++)
            c[i * ld + j] = a[MAX(i - 1, 0) * ld + j] + a[i * ld + MIN(j + 1, m - 1)] + a[i * ld + (j > 0 ? j - 1 : 0)];
}

/* cholesky */
void kernel(int n, int m, int ld, double *a, double *b, double *c)
{
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < i; j++) {
            for (int k = 0; k < j; k++)
                a[i * ld + j] -= a[i * ld + k] * a[j * ld + k];
            a[i * ld + j] /= a[j * ld + j];
        }
        for (int k = 0; k < i; k++)
            a[i * ld + i] -= a[i * ld + k] * a[i * ld + k];
        a[i * ld + i] = sqrt(a[i * ld + i]);
    }
}

/* triangular_solve */
void kernel(int n, int m, int ld, double *a, double *b, double *c)
{
    for (int i = 0; i < n; i++) {
        double s = b[i];
        for (int j = 0; j < i; j++)
            s -= a[i * ld + j] * c[j];
        c[i] = s / a[i * ld + i];
    }
}

/* upper_triangle */
void kernel(int n, int m, int ld, float *a, float *b, float *c)
{
    for (int i = 0; i < n; i++)
        for (int j = i; j < m; j++)
            for (int k = i; k <= j; k++)
                c[i * ld + j] += a[i * ld + k] * b[k * ld + j];
}

/* jacobi */
void kernel(int n, int m, int ld, float *a, float *b, float *c)
{
    for (int t = 0; t < 3; t++) {
        for (int i = 1; i < n - 1; i++)
            for (int j = 1; j < m - 1; j++)
                c[i * ld + j] = 0.25f * (a[(i - 1) * ld + j] + a[(i + 1) * ld + j] + a[i * ld + j - 1] + a[i * ld + j + 1]);
        for (int i = 1; i < n - 1; i++)
            for (int j = 1; j < m - 1; j++)
                a[i * ld + j] = c[i * ld + j];
    }
}

/* fdtd */
void kernel(int n, int m, int ld, double *a, double *b, double *c)
{
    for (int t = 0; t < 3; t++) {
        for (int j = 0; j < m; j++)
            b[0 * ld + j] = t;
        for (int i = 1; i < n; i++)
            for (int j = 0; j < m; j++)
                b[i * ld + j] -= 0.5 * (c[i * ld + j] - c[(i - 1) * ld + j]);
        for (int i = 0; i < n; i++)
            for (int j = 1; j < m; j++)
                a[i * ld + j] -= 0.5 * (c[i * ld + j] - c[i * ld + j - 1]);
        for (int i = 0; i < n - 1; i++)
            for (int j = 0; j < m - 1; j++)
                c[i * ld + j] -= 0.7 * (a[i * ld + j + 1] - a[i * ld + j] + b[(i + 1) * ld + j] - b[i * ld + j]);
    }
}

/* convolution */
void kernel(int n, int m, int ld, float *a, float *b, float *c)
{
    for (int i = 0; i < n; i++)
        for (int j = 0; j < m; j++) {
            float s = 0;
            for (int y = 0; y < 3; y++)
                for (int x = 0; x < 3; x++)
                    s += a[(i + y) * (m + 2) + j + x] * b[y * 3 + x];
            c[i * ld + j] = s;
        }
}

/* transpose_in_place */
void kernel(int n, int m, int ld, double *a, double *b, double *c)
{
    for (int i = 0; i < n; i++)
        for (int j = 0; j < i; j++) {
            double t = c[i * ld + j];
            c[i * ld + j] = c[j * ld + i];
            c[j * ld + i] = t;
        }
}

/* shortest_paths */
void kernel(int n, int m, int ld, uint16_t *a, uint16_t *b, uint16_t *c)
{
    for (int k = 0; k < n; k++)
        for (int i = 0; i < n; i++)
            for (int j = 0; j < n; j++)
                c[i * ld + j] = c[i * ld + k] + c[k * ld + j] < c[i * ld + j] ? c[i * ld + k] + c[k * ld + j] : c[i * ld + j];
}

/* macro_pitch */
void kernel(int n, int m, int ld, int16_t *a, int16_t *b, int16_t *c)
{
#define PITCH 8
    for (int i = 0; i < n; i++)
        for (int j = 0; j < MIN(m, 11); j++)
            c[i * PITCH + j] += (int16_t)((a[i * PITCH + j] * b[j] + 16384) >> 15);
}

/* several_nests */
void kernel(int n, int m, int ld, double *a, double *b, double *c)
{
    for (int i = 0; i < n; i++) {
        c[i] = 0;
        for (int j = 0; j < m; j++)
            c[i] += a[i * ld + j] * b[j];
    }
    for (int j = 0; j < m; j++)
        for (int i = 0; i < n; i++)
            b[j] += a[i * ld + j] * c[i];
}

/* guarded_division */
void kernel(int n, int m, int ld, int32_t *a, int32_t *b, int32_t *c)
{
    for (int i = 0; i < n; i++)
        for (int j = 0; j < m; j++)
            c[i * ld + j] = b[i * ld + j] != 0 ? a[i * ld + j] / b[i * ld + j] : j - i;
}

/* signed_zeros */
void kernel(int n, int m, int ld, float *a, float *b, float *c)
{
    for (int i = 0; i < n; i++)
        for (int j = 0; j < m; j++) {
            float s = -0.0f;
            for (int k = 0; k < 3; k++)
                s += -0.0f * fabsf(a[i * ld + k]);
            c[i * ld + j] = b[i * ld + j] > 0 ? s : -s;
        }
}

/* truth_values */
void kernel(int n, int m, int ld, double *a, int8_t *b, int16_t *c)
{
    for (int i = 0; i < n; i++)
        for (int j = 0; j < m; j++)
            c[i * ld + j] += (a[i * ld + j] > 0) + !b[i * ld + j] * 2 - (a[i * ld + j] < 0.5 && b[i * ld + j] > 3) + (~b[i * ld + j] & 5);
}

/* global_sum */
void kernel(int n, int m, int ld, double *a, double *b, double *c)
{
    for (int i = 0; i < n; i++)
        for (int j = 0; j < m; j++) {
            total += a[i * ld + j] * b[j];
            c[i * ld + j] = fmax(a[i * ld + j], b[j]);
        }
}

/* polynomial_product */
void kernel(int n, int m, int ld, int16_t *a, int16_t *b, int32_t *c)
{
    for (int i = 0; i < n; i++)
        for (int j = 0; j < m; j++)
            c[i + j] += a[i] * (b[j] >> 8);
}

/* symmetric_updates */
void kernel(int n, int m, int ld, int32_t *a, int32_t *b, int32_t *c)
{
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++) {
            c[i] += a[i * ld + j];
            c[j] -= b[i * ld + j];
        }
}

/* position_of_maximum */
void kernel(int n, int m, int ld, int16_t *a, int16_t *b, int32_t *c)
{
    for (int i = 0; i < n; i++) {
        int at = -1;
        int16_t top = -32768;
        for (int j = 0; j < m; j++)
            if (a[i * ld + j] > top) {
                top = a[i * ld + j];
                at = j;
            }
        c[i] = at;
        b[i] = top;
    }
}

/* narrow_folds */
void kernel(int n, int m, int ld, uint8_t *a, int8_t *b, uint8_t *c)
{
    for (int i = 0; i < n; i++)
        for (int j = 0; j < m; j++) {
            if (a[i * ld + j] < c[i])
                c[i] = a[i * ld + j];
            if (a[i * ld + j] & 1)
                b[i] -= a[i * ld + j];
        }
}

/* variable_shifts */
void kernel(int n, int m, int ld, uint64_t *a, uint8_t *b, uint32_t *c)
{
    for (int i = 0; i < n; i++)
        for (int j = 0; j < m; j++)
            c[i * ld + j] = (a[i * ld + j] >> (b[j] & 63)) + (1u << (a[i] & 31)) + (c[i * ld + j] << (a[i * ld + j] & 7)) + -c[i * ld + j];
}

/* conversions */
void kernel(int n, int m, int ld, float *a, uint64_t *b, uint8_t *c)
{
    for (int i = 0; i < n; i++)
        for (int j = 0; j < m; j++) {
            c[i * ld + j] = (uint8_t)(fabsf(a[i * ld + j]) * 5);
            a[i * ld + j] = (float)b[i * ld + j] + (_Bool)(b[j] & 256) + (char)j;
        }
}

/* clashing_names */
void kernel(int n, int m, int ld, float *a, float *b, float *c)
{
    float t0 = 2, c0 = 3, s0 = 4, fits = 5, memory = 6;
    for (int lane = 0; lane < n; lane++)
        for (int start = 0; start < m; start++)
            for (int lane_tile = 0; lane_tile < n; lane_tile++)
                c[lane * ld + start] += a[lane * ld + lane_tile] * b[lane_tile * ld + start] * t0 + c0 * s0 - fits * memory;
}

/* wrapping_subscripts */
void kernel(int n, int m, int ld, float *a, float *b, float *c)
{
    for (unsigned i = 0; i < (unsigned)n; i++)
        for (int j = 0; j < m; j++)
            c[i * ld + (uint8_t)(j + 130)] += a[(uint8_t)(i * 2)] * b[j];
}

/* branches_on_sizes */
void kernel(int n, int m, int ld, double *a, double *b, double *c)
{
    for (int i = 0; i < n; i++)
        for (int j = 0; j < m; j++) {
            if (n == m)
                c[i * ld + j] = 1;
            if (i != j && m > 8)
                c[i * ld + j] += a[j * ld + i];
            if (i + j == n || j == 0)
                b[j] += 1;
        }
}

/* strided_access */
void kernel(int n, int m, int ld, float *a, float *b, float *c)
{
    for (int i = 0; i < n / 2; i++)
        for (int j = 0; j < m / 2; j++)
            for (int k = 0; k < 2; k++)
                c[i * ld + 2 * j + k] = MAX(a[(2 * i + k) * ld + 2 * j], a[(2 * i) * ld + m - 1 - j]);
}

/* last_match */
void kernel(int n, int m, int ld, float *a, float *b, float *c)
{
    float found = 9;
    for (int i = 0; i < n; i++)
        for (int j = 0; j < m; j++) {
            if (a[i * ld + j] > 0.9f)
                found = a[i * ld + j];
            c[i * ld + j] = found;
        }
    total = found;
}

/* sunk_temporaries */
void kernel(int n, int m, int ld, double *a, double *b, double *c)
{
    for (int i = 0; i < n; i++)
        for (int j = 0; j < m; j++) {
            double s = c[i * ld + j], t = 0;
            for (int k = 0; k < n; k++) {
                s += a[i * ld + k] * b[k * ld + j];
                t += a[i * ld + k];
            }
            if (j > 2)
                c[i * ld + j] = s * t;
        }
}

/* run_that_starts_before_its_row */
void kernel(int n, int m, int ld, float *a, float *b, float *c)
{
    for (int i = 0; i < n; i++)
        for (int j = 0; j < 3; j++)
            c[i * ld + j + 1] += a[i * ld + j] * c[i * ld + j - 2];
}
