/* Updates under a condition on the data. Those named callers_* may not touch their target early. */

/* counted_in_two_arms */
void kernel(int n, int m, int ld, float *a, float *b, int *c)
{
    for (int i = 0; i < n; i++) {
        int count = 0;
        for (int k = 0; k < m; k++) {
            float side = a[i] * b[k] - b[k + 1];
            if (b[k] <= a[i] && side > 0)
                count++;
            else if (side < -0.5f)
                count--;
        }
        c[i] = count;
    }
}

/* float_sum_of_some */
void kernel(int n, int m, int ld, float *a, float *b, float *c)
{
    for (int i = 0; i < n; i++) {
        float sum = -0.0f;
        for (int k = 0; k < m; k++) {
            float d = a[i * ld + k] - b[k];
            if (d > 0.25f)
                sum += d * d;
        }
        c[i] = sum;
    }
}

/* last_match_of_another_type */
void kernel(int n, int m, int ld, short *a, short *b, double *c)
{
    for (int i = 0; i < n; i++) {
        int last = -1;
        for (int k = 0; k < m; k++)
            if (a[i] < b[k])
                last = k;
        c[i] = last;
    }
}

/* count_that_leaves_the_nest */
void kernel(int n, int m, int ld, int *a, int *b, int *c)
{
    int count = 3;
    for (int i = 0; i < n; i++)
        for (int k = 0; k < m; k++)
            if (a[i * ld + k] > b[k])
                count += 2;
    c[0] = count;
}

/* callers_element */
void kernel(int n, int m, int ld, float *a, float *b, int *c)
{
    for (int i = 0; i < n; i++)
        for (int k = 0; k < m; k++)
            if (a[i] < b[k])
                c[i]++;
}

/* callers_global */
void kernel(int n, int m, int ld, float *a, float *b, int *c)
{
    for (int i = 0; i < n; i++)
        for (int k = 0; k < m; k++)
            if (a[i] < b[k])
                total += 1;
}
