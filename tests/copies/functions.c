/* Each function whose name starts with `hot` is copied. The output must stay the same. */
#include <assert.h>
#include <stdio.h>

typedef struct { int dim; unsigned char flag; } config;
typedef struct { config config; const config *other; float *data; } state;
typedef struct { float x, y; } pair;
typedef struct { char tag; double value; } padded;
int group = 4;
static float cells[64];
static struct settings { int level; } settings = {3};
#define level level

static float hot_sum(const float *a, int n)
{
    float sum = 0;
    int i;
    for (i = 0; i < n; i++) sum += a[i] * a[i] / (float)(i % group + settings.level);
    return sum;
}

void hot_scale(state *s, float by);
void hot_scale(state *s, float by)
{
    const config *c = &s->config;
    int i;
    for (i = 0; i < c->dim; i++) s->data[i] *= by;}

static long hot_recursive(int n) { return n < 2 ? n : hot_recursive(n - 1) + hot_recursive(n - 2); }

static int hot_counter(int n)
{
    static int calls;
    return calls += n;
}

#define STEP 1
static int hot_macros(register int n)
{
    int total = STEP;
#undef STEP
#define STEP 100
#if STEP > 1
    static const int table[] = {1, 2, 3};
#endif
again:
    total += STEP * table[n % 3] + __LINE__;
    if (--n > 0) goto again;
    return total;
}

static const char *hot_name(int n)
{
    assert(n > 0);
    return __extension__ __func__;
}

static int twice(int n) { return 2 * n; }
static int (*hot_chooser(int n, int (*other)(int unused)))(int) { return n ? twice : other; }
static __inline__ __attribute__((always_inline, pure)) pair hot_pair(int n) { pair p; p.x = (float)n; p.y = 1; return p; }
static padded hot_padded(void) { padded p = {'a', 2.5}; return p; }

int main(void)
{
    state s = {{8, 1}, 0, cells};
    int i, n;
    for (i = 0; i < 64; i++) cells[i] = (float)i / 7;
    for (n = 7; n < 10; n++, group++, s.config.dim++) {
        hot_scale(&s, 1.1f);
        printf("%.9g %ld %d ", (double)hot_sum(cells, n), hot_recursive(n), hot_counter(n));
        printf("%d %s %d ", hot_macros(n), hot_name(n), hot_chooser(n, 0)(STEP));
        printf("%g %g %d %s\n", (double)hot_pair(n).x, hot_padded().value, __LINE__, __FILE__);
    }
    return 0;
}
