/* Kernels whose helpers store or loop. Each is cut out at its comment and built alone. */

/* product_of_dots */
static float dot(const float *x, const float *y, int count, int stride)
{
    float sum = 0;
    for (; count > 0; count--, y += stride)
        sum += *x++ * *y;
    return sum;
}
void kernel(int n, int m, int ld, float *a, float *b, float *c)
{
    for (int i = 0; i < n; i++)
        for (int j = 0; j < m; j++)
            c[i * ld + j] = 2 * dot(a + i * ld, b + j, m, ld) + dot(a, b, 3, 1);
}

/* product_of_axpys */
static inline void axpy(int count, double scale, const double *x, double *y)
{
    if (count < 1) return;
    for (int i = 0; i < count; i++) y[i] += scale * x[i];
}
void kernel(int n, int m, int ld, double *a, double *b, double *c)
{
    for (int i = 0; i < n; i++)
        for (int k = 0; k < m; k++)
            axpy(m, a[i * ld + k], &b[k * ld], c + i * ld);
}

/* an_argument_is_read_once */
static void scale_by(int32_t *row, int count, int32_t by)
{
    while (count--) { *row ^= by; row++; }
}
void kernel(int n, int m, int ld, int32_t *a, int32_t *b, int32_t *c)
{
    for (int i = 0; i < n; i++) scale_by(c + i * ld, m, c[i * ld]);
}

/* a_parameter_is_the_helpers_own */
static void put(int32_t *to, int32_t value, int n)
{
    n /= 2; to += n; value &= 255;
    if (value > 200) return;
    if (value < 9) { if (value & 1) return; value = 0; }
    *to = value;
}
void kernel(int n, int m, int ld, int32_t *a, int32_t *b, int32_t *c)
{
    for (int i = 0; i < n; i++) put(c + i, a[i], n);
    total = n;
}

/* a_result_and_a_store */
static float exchange(float *place, float value) { float old = *place; *place = value; return old; }
static void swap(float *p, float *q) { *p = exchange(q, *p); }
void kernel(int n, int m, int ld, float *a, float *b, float *c)
{
    float *out = c;
    for (int i = 0; i < n; i++)
        for (int j = 0; j < i; j++) swap(&a[i * ld + j], &a[j * ld + i]);
    while (m-- > 0) *out++ = exchange(b++, 1) * 3;
    *out = *b;
}

/* a_global_that_both_name */
static void tally(double value) { total += value; }
void kernel(int n, int m, int ld, double *a, double *b, double *c)
{
    total = 1;
    for (int i = 0; i < n; i++) { tally(a[i]); c[i] = total; }
}

/* a_generator_that_fills_a_member */
typedef struct { int length; uint32_t *values; } Row;
static uint32_t next(uint32_t *state) { *state = *state * 69069u + 1; return *state >> 9; }
void kernel(Row *row, uint32_t *state)
{
    for (int i = 0; i < row->length; i++) row->values[i] = next(state) & 255;
}
static void caller(int n, int m, int ld, uint32_t *a, uint32_t *b, uint32_t *c)
{
    Row row = {n, c};
    kernel(&row, a);
}
