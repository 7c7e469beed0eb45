/* Each adds to a vector in the passes whose test holds. */
/* neighbours */
#include <vector>
namespace { struct Point { float x, y; }; }
static void kernel(int n, size_t own, const Point *points, const uint32_t *near, std::vector<uint32_t> &list)
{
    for (int k = 0; k < n; k++) {
        const auto j = near[k];
        const float dx = points[own % 4].x - points[j].x, dy = points[0].y - points[j].y;
        if (j != own && dx * dx + dy * dy < 0.7f) list.push_back(j);
    }
}
static void caller(int n, int m, int ld, float *a, float *b, uint32_t *c)
{
    std::vector<uint32_t> list, near(5 * n);
    for (int k = 0; k < 5 * n; k++) near[k] = (k * 7 + 3) % (m + 4);
    kernel(5 * n, ((size_t)(m % 2) << 16 << 16) + 3, (Point *)a, near.data(), list);
    for (size_t k = 0; k < list.size(); k++) c[k] = list[k];
}
/* the_vector_that_is_read */
#include <vector>
static void kernel(int n, const std::vector<int> &in, std::vector<int> &out)
{
    for (int i = 0; i < n; i++)
        if (in[i] % 8 != 7 || i % 4 < 3) out.push_back(i);
}
static void caller(int n, int m, int ld, int *a, int *b, int *c)
{
    std::vector<int> in(40), out;
    for (int k = 0; k < 40; k++) in[k] = a[k];
    in.reserve(m % 3 ? 200 : 40);
    kernel(MIN(n, 40), in, out);
    kernel(3 * n, in, in);
    for (size_t k = 0; k < in.size(); k++) c[k] = in[k] + (k < out.size() ? out[k] : 0);
}
/* a_template_with_structs */
#include <vector>
namespace { struct Hit { int at; float score; }; }
template <class T> static void kernel(const std::vector<T> &in, std::vector<Hit> &out)
{
    for (size_t i = 0; i < in.size(); ++i)
        if (in[i] > 0) out.push_back({int(i), float(in[i])});
}
static void caller(int n, int m, int ld, float *a, int *b, float *c)
{
    std::vector<float> first(4 * n);
    std::vector<int> second(m);
    std::vector<Hit> out;
    for (int k = 0; k < 4 * n; k++) first[k] = a[k];
    for (int k = 0; k < m; k++) second[k] = b[k];
    kernel(first, out);
    kernel(second, out);
    for (size_t k = 0; k < out.size(); k++) c[k] = out[k].score + float(out[k].at);
}
/* a_range_of_structs */
#include <vector>
namespace { struct Point { float x, y; }; }
static void kernel(int n, const std::vector<std::vector<Point>> &cells, std::vector<Point> &out)
{
    for (int cell = 0; cell < n; cell++)
        for (const Point &p : cells[cell]) {
            if (p.x < p.y) continue;
            out.push_back(p);
        }
}
static void caller(int n, int m, int ld, float *a, float *b, float *c)
{
    std::vector<std::vector<Point>> cells(2);
    std::vector<Point> out;
    for (int k = 0; k < 3 * n + m; k++) cells[k < m].push_back({a[k], b[k]});
    kernel(2, cells, out);
    for (size_t k = 0; k < out.size(); k++) c[k] = out[k].x;
}
/* a_search */
#include <vector>
static int kernel(int n, const std::vector<int> &in, int *out)
{
    int count = 0;
    for (const auto value : in)
        if (value > 50) {
            out[count++] = value;
            if (count == n) break;
        }
    for (size_t i = 1; i < in.size(); i++)
        if (in[i] == n) return (int)i;
    return -count;
}
static void caller(int n, int m, int ld, int *a, int *b, int *c)
{
    std::vector<int> in(5 * m);
    for (int k = 0; k < 5 * m; k++) in[k] = a[k];
    total = kernel(n, in, c);
}
/* a_range_that_the_appends_would_change */
#include <vector>
static void kernel(const std::vector<std::vector<int>> &lists, std::vector<int> &out)
{
    for (int x : lists[out.size() % 2])
        if (x > 50) out.push_back(x);
}
static void caller(int n, int m, int ld, int *a, int *b, int *c)
{
    std::vector<std::vector<int>> lists(2);
    std::vector<int> out;
    for (int k = 0; k < 5 * n; k++) lists[0].push_back(a[k]), lists[1].push_back(b[k]);
    kernel(lists, out);
    for (size_t k = 0; k < out.size(); k++) c[k] = out[k];
}
