/* Kernels as embedded engineers write them. Each is cut out at its comment and built alone. */

/* fir_q15 */
static inline int16_t saturate(int64_t v)
{
    if (v > INT16_MAX) return INT16_MAX;
    return (int16_t)(v < INT16_MIN ? INT16_MIN : v);
}
void kernel(int n, int m, int ld, const int16_t *a, const int16_t *b, int16_t *c)
{
    uint32_t count = n;
    uint16_t taps = m + 1;
    while (count--) {
        const int16_t *x = a++, *h = b;
        uint32_t left = taps;
        int64_t acc = 0;
        do {
            acc += (int32_t)*x++ * *h++;
        } while (--left > 0u);
        *c++ = saturate(acc >> 15);
    }
    total = count;
    *c = *a;
}

/* product_of_structs */
typedef struct { uint16_t rows, columns; float *data; } matrix;
void kernel(int n, int m, int ld, float *a, float *b, float *c)
{
    matrix all[3] = {{n, m, a}, {m, n, b}, {n, n, c}};
    const matrix *p = &all[0], *q = n ? &all[1] : NULL, *r = &all[2];
    float *out = r->data;
    const float *row = p->data;
    for (uint16_t i = p->rows; i > 0; i--, row += p->columns)
        for (uint16_t j = 0; j < q->columns; j++) {
            const float *x = row, *y = q->data + j;
            float sum = 0.0f;
            for (uint16_t k = p->columns; k > 0; k--) {
                sum += *x++ * *y;
                y += q->columns;
            }
            *out++ = sum;
        }
}

/* a_store_changes_a_size_in_a_struct */
struct block { int32_t data[3], length; };
void kernel(int n, int m, int ld, int32_t *a, int32_t *b, int32_t *c)
{
    struct block whole = {{0}, n & 1 ? 40 : m}, *s = &whole;
    int32_t *out = n & 1 ? (int32_t *)(void *)s : c;
    for (int i = 0; i < s->length; i++)
        *out++ = a[i] & 3;
    total = s->length;
}

/* blocks_and_a_remainder */
void kernel(int n, int m, int ld, float *a, float *b, float *c)
{
    uint32_t blocks = (uint32_t)n >> 1;
    int i;
    while (blocks > 0u) {
        *c++ = *a++ * 2;
        *c++ = *a++ * 3;
        blocks--;
    }
    for (i = 0; i + 3 <= m; i += 3)
        c[i] = a[i] + b[i + 2];
    for (; i < m; i++)
        *c++ = b[i];
    *c = i + blocks;
}

/* remainders_within_a_nest */
void kernel(int n, int m, int ld, int16_t *a, int16_t *b, int32_t *c)
{
    int16_t *x, *h;
    int i, left;
    for (i = 0; i < n; i++) {
        int32_t sum = 0;
        x = a + i;
        h = b + m;
        left = m >> 1;
        while (left-- > 0) {
            sum += *x++ * *--h >> 8;
            sum += *x++ * *--h >> 8;
        }
        for (left = m & 1; left; --left)
            sum += *x++ * *--h >> 8;
        c[i] = sum;
    }
}

/* end_pointers */
void kernel(int n, int m, int ld, double *a, double *b, double *c)
{
    const double *last = a + n * m;
    double *stop = c + 2 * n;
    for (double *p = c; p != stop; p += 2, b++) {
        const double *end = a + m;
        double sum = 0;
        while (a < end)
            sum += *a++ * *b;
        p[0] = sum;
        p[1] = -sum;
    }
    while (c + 3 <= stop) {
        c[1] += *b--;
        c += 3;
    }
    total = (last - a) + (stop - c) * 100;
}

/* packed_output */
void kernel(int n, int m, int ld, float *a, float *b, float *c)
{
    unsigned k = 0;
    for (int j = 0; j < m; j++)
        for (int i = n - 1; i >= 0; i--)
            c[k++] = a[i * ld + j] + b[j];
    total = k;
}

/* rewinding */
void kernel(int n, int m, int ld, float *a, float *b, float *c)
{
    for (int i = n; i--; c += ld - m, b -= m) {
        int j = 0;
        while (j++ < m)
            *c++ += *a * *b++ + j;
        ++a;
    }
    total = *b;
}

/* a_do_loop_runs_once_at_least */
void kernel(int n, int m, int ld, float *a, float *b, float *c)
{
    do {
        int left = m;
        do
            *c++ = *a + b[left];
        while (--left > 0);
        a++;
    } while (n-- > 1);
    total = n;
}

/* narrow_counters_wrap */
void kernel(int n, int m, int ld, uint8_t *a, uint8_t *b, uint8_t *c)
{
    uint8_t at = 230, left = n;
    if (n == 120) at = 0;
    while (left--)
        *c++ = a[at++] + *b;
    total = at * 1000 + left;
}

/* growing_window */
void kernel(int n, int m, int ld, float *a, float *b, float *c)
{
    for (int i = 0; i < n; i++) {
        const float *x = a + i, *h = b;
        float sum = 0;
        for (int k = 0; k < m && k <= i; k++)
            sum += *x-- * *h++;
        *c++ = sum;
    }
}

/* state_in_a_struct */
struct filter { int stages; struct { float gain[2]; } taps; const float *restrict weights; };
void kernel(int n, int m, int ld, float *a, float *b, float *c)
{
    struct filter f = {m, {{0.5f, 0.25f}}, b};
    const float *in = a;
    for (int stage = 0; stage < f.stages; stage++) {
        float state = 0, *out = c;
        for (size_t left = n; left != 0; left -= 1) {
            state = *in++ * f.weights[stage] + state * f.taps.gain[1];
            *out++ = state;
        }
        in = c;
    }
}

/* steps_in_both_branches */
void kernel(int n, int m, int ld, float *a, float *b, float *c)
{
    for (int i = 0; i < n; i++, c += ld) {
        float *out = c;
        for (int j = 0; j < m; j++)
            if (*a++ > 0) *out++ = b[j];
            else *out++ = 0;
    }
}

/* a_do_loop_from_zero_wraps */
void kernel(int n, int m, int ld, uint8_t *a, uint8_t *b, uint8_t *c)
{
    uint8_t left = n;
    do
        *c++ = *a++ + 1;
    while (--left);
    size_t more = m;
    while (more-- > 2)
        *c++ = *b++;
    total = left + more % 1000;
    *c = 2;
}

/* fours_and_a_remainder_in_each_row */
void kernel(int n, int m, int ld, float *a, float *b, float *c)
{
    for (int i = 0; i < n; i++) {
        int left = m;
        for (; left >= 4; left -= 4, a += 4, c += 4) {
            c[0] = a[0];
            c[1] = a[1] + 1;
            c[2] = a[2];
            c[3] = a[3] * 2;
        }
        while (left-- > 0)
            *c++ = *a++ + 7;
    }
    total = *a;
}

/* decimation */
void kernel(int n, int m, int ld, float *a, float *b, float *c)
{
    for (int i = 0; i < n * m; i += 5)
        *c++ = a[i];
    *c = 1;
}

/* steps_by_a_variable */
void kernel(int n, int m, int ld, float *a, float *b, float *c)
{
    unsigned block = ld / 8 + 1, left = n;
    int j = -1;
    for (int i = 0; i < n; i++)
        for (j = 2; j <= m; j += (int)block)
            c[i * ld + j] += a[j];
    while (left >= block) {
        float sum = 0;
        for (unsigned k = block; k; k--)
            sum += *b++;
        *c++ = sum;
        left -= block;
    }
    total = j * 1000.0 + left;
}

/* a_variable_step_wraps_or_goes_back */
void kernel(int n, int m, int ld, uint8_t *a, uint8_t *b, uint8_t *c)
{
    int step = n % 3 ? 101 : 5, k = 0;
    uint8_t i;
    for (i = 0; i < 250; i += step)
        c[k++] = i;
    step = m & 1 ? -2 : 2;
    for (int j = step < 0 ? n : 0; j < n; j += step)
        c[k++] = a[j];
    total = i + k * 1000;
}

/* closed_forms_do_not_overflow */
void kernel(int n, int m, int ld, int64_t *a, int64_t *b, int64_t *c)
{
    uint64_t phase = 1;
    while (n--) {
        int64_t x = (*a++ & 255) + INT64_MAX / 4 * 3, y = x - 5;
        *c++ = (x - y) * 3 + (int64_t)(phase >> 8);
        phase += 0x7123456789abcdefu;
    }
    total = b[phase & 3];
}

/* a_store_changes_a_step_in_a_static_struct */
static struct { int32_t data[8], step; } state;
void kernel(int n, int m, int ld, int32_t *a, int32_t *b, int32_t *c)
{
    int32_t *out = m & 1 ? (int32_t *)(void *)&state : c;
    int left = m & 1 ? 9 : n;
    state.step = 1;
    while (left--) {
        *out++ = 3;
        a += state.step;
    }
    total = *a;
}

/* helpers_narrow_and_step_their_arguments_once */
static inline int8_t low(int x) { return x; }
static inline int wrapped(uint8_t x) { x += 200; x++; return x; }
static inline int square(int x) { return x * x; }
static inline int ignored(int x) { return 1; }
static inline int quotient(int x, int y) { if (!y) return 0; return x / y; }
void kernel(int n, int m, int ld, int16_t *a, int16_t *b, int16_t *c)
{
    while (n--) {
        int first = low(*a * 3) + wrapped(*a) + quotient(*a, *b & 3);
        *c++ = first + (square(*a++) >> 15) + ignored(*b++);
    }
    total = *a + *b;
}
