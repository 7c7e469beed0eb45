/* Each kernel is one nest, whose helpers take structs, return pointers or name globals. */
/* a_row_from_a_struct_pointer */
typedef struct { int width, height; size_t stride; uint8_t *pixels; } Image;
static inline uint8_t *row_of(const Image *image, int y) { return image->pixels + (size_t)y * image->stride; }
void kernel(int n, int m, int ld, uint8_t *a, uint8_t *b, uint8_t *c)
{
    Image one = {m, n, (size_t)ld, a}, other = {m, n, (size_t)ld, c};
    const Image *from = n ? &one : NULL, *to = n && m ? &other : NULL;
    for (int y = 0; y < n; y++) {
        const uint8_t *in = row_of(from, y);
        for (int x = 0; x < m; x++)
            row_of(to, y)[x] = (uint8_t)(in[x] / 2 + 1);
    }
}
/* a_getter_and_a_setter_by_value */
struct sheet { int rows, columns; union { float *cells; unsigned char *bytes; }; };
static float peek(struct sheet s, int r, int c) { return s.cells ? s.cells[r * s.columns + c] : 0; }
static void poke(struct sheet s, int r, int c, float v) { if (s.cells != NULL) s.cells[r * s.columns + c] = v; }
void kernel(int n, int m, int ld, float *a, float *b, float *c)
{
    struct sheet from = {n, ld, {n % 3 == 2 ? NULL : a}}, to = {n, ld, {m == 8 ? NULL : c}};
    for (int j = 0; j < m; j++)
        for (int i = 1; i < n - 1; i++)
            poke(to, i, j, peek(from, i - 1, j) + 2 * peek(from, i, j) + peek(from, i + 1, j));
}
/* an_optional_array */
void kernel(int n, int m, int ld, float *a, float *b, float *c)
{
    const float *bias = n % 2 ? NULL : b;
    for (int i = 0; i < n; i++)
        for (int j = 0; j < m; j++) {
            c[i * ld + j] = bias != NULL ? bias[j] : 0;
            if (!bias) c[i * ld + j] += 1;
            c[i * ld + j] += a[j * ld + i];
        }
}
/* a_store_that_changes_the_struct */
typedef struct { int gain, count; int *data; } Box;
static int *item(const Box *box, int i) { return &box->data[i]; }
static int gain_of(Box box) { return box.gain; }
void kernel(int n, int m, int ld, int *a, int *b, int *c)
{
    Box box = {3, n, c};
    if (n == 1) box.data = &box.gain;
    for (int i = 0; i < n; i++)
        for (int j = 0; j < m; j++)
            *item(&box, i) = (*item(&box, i) + gain_of(box) + a[j]) % 100;
    total = box.gain;
}
/* a_global_that_only_the_helper_names */
static const float taps[2][3] = {{0.25f, 0.5f, 0.25f}, {1, -2, 1}};
static const struct { int shift; float gain[2]; } tuning = {1, {2, 3}};
static float filtered(const float *x, int k) { return taps[1][k] * x[k + tuning.shift] * tuning.gain[1] + (float)rows; }
void kernel(int n, int m, int ld, float *a, float *b, float *c)
{
    for (int i = 0; i < n; i++)
        for (int k = 0; k < 3; k++)
            c[i] += filtered(a + i, k);
}
/* nested_structs_through_two_helpers */
typedef struct { int pitch; } Layout;
typedef struct { Layout layout; double *data; double weights[3]; } Grid;
static int place(const Layout *layout, int i, int j) { return i * layout->pitch + j; }
static double *cell(const Grid *grid, int i, int j) { return grid->data + place(&grid->layout, i, j); }
static double weighed(const Grid *grid, int i, int j)
{
    double sum = 0;
    for (int k = 0; k < 3; k++) sum += grid->weights[k] * cell(grid, i, j)[k];
    return sum;
}
void kernel(int n, int m, int ld, double *a, double *b, double *c)
{
    Grid in = {{ld}, a, {1, 2, 3}}, out = {{ld}, c, {0}};
    for (int j = 0; j < m; j++)
        for (int i = 0; i < n; i++)
            *cell(&out, i, j) = weighed(&in, i, j);
}
/* an_index_that_statements_clamp */
void kernel(int n, int m, int ld, float *a, float *b, float *c)
{
    for (int i = 0; i < n; i++)
        for (int j = 0; j < m; j++) {
            float sum = 0;
            for (int k = -2; k <= 2; k++) {
                int at = j + k;
                if (at < 0) at = 0;
                if (at >= m) at = m - 1;
                sum += b[k + 2] * a[i * ld + at];
            }
            c[i * ld + j] = sum;
        }
}
/* arrays_that_the_loop_declares */
static float middle(const float *x) { const float w[3] = {0.25f, 0.5f, 0.25f}; float s = 0; for (int k = 0; k < 3; k++) s += w[k] * x[k]; return s; }
void kernel(int n, int m, int ld, float *a, float *b, float *c)
{
    for (int i = 0; i < n; i++) {
        float sums[2] = {0}, pair[2][2];
        for (int j = 0; j < m; j++)
            for (int k = 0; k < 2; k++)
                sums[k] += middle(a + i * ld + j + k);
        for (int k = 0; k < 2; k++) pair[k][0] = sums[k], pair[k][1] = b[k];
        c[i] = pair[0][0] * pair[1][1] - pair[1][0];
    }
}
/* assertions_of_bounds */
#include <assert.h>
typedef struct { int w, h; float *data; } Picture;
static float pixel(Picture p, int x, int y) { assert(x < p.w && y < p.h && "outside"); return p.data[y * p.w + x]; }
void kernel(int n, int m, int ld, float *a, float *b, float *c)
{
    Picture p = {m, n, a};
    for (int x = 0; x < m; x++)
        for (int y = 0; y < n; y++) {
            x + y < 30 ? (void)0 : __assert_noted();
            c[y * ld + x] = pixel(p, x, y);
        }
}
/* members_in_arrays_of_structs */
typedef struct { float mass; struct { float x, y; } at; } Body;
typedef struct { int count; Body *bodies; } World;
typedef struct { float parts[2]; } Force;
static float across(const Body *bodies, int i, int j) { return bodies[j].at.x - bodies[i].at.x; }
void kernel(int n, int m, int ld, float *a, float *b, float *c)
{
    const World world = {n, (Body *)a};
    const Body *same = (const Body *)a;
    Force *forces = (Force *)c;
    for (int i = 0; i < world.count; i++)
        for (int j = 0; j < m; j++) {
            forces[i].parts[0] += across(same, i, j) * world.bodies[j].mass;
            forces[i].parts[1] += (world.bodies[j].at.y - same[i].at.y) * same[j].mass;
        }
}
