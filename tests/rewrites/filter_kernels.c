/* Each has a loop that does nothing in a pass whose test fails. */
/* append */
void kernel(int n, int m, int ld, const float *a, const float *b, float *c)
{
    int count = 0;
    for (int i = 0; i < 5 * n; i++)
        if (a[i] > 0.25f) c[count++] = a[i] + 1;
    total = count;
}
/* in_place */
void kernel(int n, int m, int ld, const int *a, const int *b, int *c)
{
    size_t kept = (size_t)m, i;
    for (i = 40; i <= (size_t)(7 * n); i++) {
        if (c[i] % 4) continue;
        c[kept] = c[i] + 4;
        kept++;
    }
    total = (double)(kept * 1000 + i);
}
/* ahead_of_the_test */
void kernel(int n, int m, int ld, const int *a, const int *b, int *c)
{
    int at = 20;
    for (int i = 0; i < 4 * n; i++)
        if (c[i] > 0) c[at++] = 1 + i;
}
/* a_limit_that_is_stored_to */
void kernel(int n, int m, int ld, const int *a, const int *b, int *c)
{
    int *out = c + m % 9;
    c[5] = 6 * n;
    for (int i = 0; i < c[5]; i++)
        if (a[i] & 1) *out++ = 2 * i;
}
/* two_lists */
void kernel(int n, int m, int ld, const float *a, const float *b, float *c)
{
    int low = 0, high = 0;
    float d;
    for (unsigned i = 0; i != 3u * (unsigned)n; i++) {
        d = a[i] - b[i];
        if (d < -0.5f) c[2 * low++] = d;
        else if (d > 0.5f) { c[2 * high + 1] = d; high++; total += 1; }
    }
}
/* near_the_end_of_the_counter */
void kernel(int n, int m, int ld, const uint8_t *a, const uint8_t *b, uint8_t *c)
{
    int count = 0;
    for (unsigned i = 0u - 3u * (unsigned)n; i != (unsigned)m; i++)
        if (i % 5 == 2) c[count++] = (uint8_t)i;
}
/* a_negative_counter_that_is_compared_as_unsigned */
void kernel(int n, int m, int ld, const int *a, const int *b, int *c)
{
    int count = 0;
    for (int i = -n; (unsigned)i != (unsigned)m; i++)
        if (a[i + n] > 0) c[count++] = i;
}
/* nearly_all_pass */
void kernel(int n, int m, int ld, const int *a, const int *b, int *c)
{
    int count = 0;
    for (int i = 0; i < 5 * n; i++)
        if (a[i] > (i < 100 ? -97 : 0)) c[count++] = i;
    total = count;
}
