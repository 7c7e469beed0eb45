/* Each kernel is one nest, which makes, copies or moves through whole structs. */
/* copies_and_moving_pointers */
typedef struct { float x, y, z; } Point;
static void kernel(int n, int m, const Point *bodies, const Point *probe, Point *pull, float *last)
{
    const Point *end = probe + n;
    for (; probe != end; probe++) {
        Point sum = {0};
        for (int j = 0; j < m; j++) {
            Point b = bodies[j];
            sum.x += b.x - probe->x;
            sum.y += b.y * probe->y;
            sum.z = sum.z / 2 + b.z;
        }
        *pull++ = sum;
    }
    if (n) *last = pull[-1].y + probe[-1].x;
}
static void caller(int n, int m, int ld, float *a, float *b, float *c)
{
    float last = 0;
    c = STRUCTS_OFF(c, a, 3), c = STRUCTS_OFF(c, b, 3);
    kernel(n, m, (Point *)a, (Point *)b, (Point *)c, &last);
    total = last;
}
/* values_passed_and_returned */
typedef struct { float re, im; } Pair;
typedef struct { Pair at; float gains[2]; } Tap;
static const Pair unit = {.im = 1};
static Pair times(Pair p, Pair q) { return (Pair){p.re * q.re - p.im * q.im, p.re * q.im + p.im * q.re}; }
static Pair flipped(Pair p) { if (p.re < 0) return p; p.im = -p.im; return p; }
static void add_to(Pair *sum, const Pair *term) { sum->re += term->re; sum->im += term->im + term->re; }
static Pair sum_of(const Pair *p, int count) { Pair s = {0, 0}; while (count--) add_to(&s, p++); return s; }
static void kernel(int n, int m, const Pair *x, const Pair *h, Pair *y)
{
    for (int i = 0; i < n; i++) {
        Tap tap = {x[i].im, 2, .gains = {3}};
        Pair *out = y + i, all = sum_of(h, m);
        *out = flipped(times(tap.at, unit));
        add_to(out, out);
        add_to(out, &all);
        out->im += tap.gains[i & 1] + (x[i].re > 0 ? all : x[i]).re;
    }
}
static void caller(int n, int m, int ld, float *a, float *b, float *c)
{
    c = STRUCTS_OFF(c, a, 2), c = STRUCTS_OFF(c, b, 2);
    kernel(n, m, (Pair *)a, (Pair *)b, (Pair *)c);
}
/* a_struct_whose_address_is_kept */
typedef struct { float sum, scale; } State;
static float *kept;
__attribute__((noinline)) static void keep(float *number) { kept = number; }
void kernel(int n, int m, int ld, float *a, float *b, float *c)
{
    State state = {0, 1};
    keep(&state.scale);
    float *out = m & 1 ? kept : c;
    for (int i = 0; i < n; i++) {
        *out = a[i];
        state.sum += state.scale * b[i];
    }
    total = state.sum;
    kept = 0;
}
/* stores_to_members_and_assignments_in_expressions */
typedef struct { float x, y; } Pair;
typedef struct { float peak, gain; Pair sum; } Meter;
static void kernel(int n, Meter *meter, const Meter *other, const float *in, float *out)
{
    for (int i = 0; i < n; i++) {
        float d, size;
        Pair parts[2] = {{in[i], 1}};
        if ((size = (float)(i & 3)) > 1) parts[1] = meter->sum;
        out[i] = (d = in[i] * other->gain) < 0 ? -d : d + size;
        meter->peak += out[i];
        meter->gain = parts[0].x;
        meter->sum = (Pair){parts[1].y, parts[0].x + parts[1].x};
    }
}
static void caller(int n, int m, int ld, float *a, float *b, float *c)
{
    Meter own = {0, 2, {1, 1}};
    kernel(n, n ? (Meter *)b : 0, m % 3 ? &own : (Meter *)b, a, c);
}
