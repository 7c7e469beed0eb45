/* Each kernel is one nest, which computes with small classes or runs through containers. */
/* operators_of_a_template */
#include <algorithm>
namespace {
template <class T> struct Vec {
    T x{}, y{1}, z = 2;
    Vec &operator+=(const Vec &o) { x += o.x; y += o.y + o.x; z += o.z; return *this; }
    Vec &operator*=(const T &s) { x *= s; y *= s; z *= s; return *this; }
    Vec operator-() const { return Vec{-x}; }
    friend Vec operator+(Vec a, const Vec &b) { return a += b; }
    friend Vec operator-(const Vec &a, const Vec &b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
};
template <class T> T length(const Vec<T> &a) { return __builtin_sqrtf(a.x * a.x + a.y * a.y + a.z * a.z); }
constexpr Vec<float> gravity{0, 0.5f};
void bounce(float &position, float &velocity, float wall)
{
    if (position > wall) position = std::clamp(position, 0.0f, wall), velocity *= -0.3f;
}
}
static void kernel(int n, const Vec<float> *p, const Vec<float> *q, Vec<float> *out)
{
    for (int i = 0; i < n; i++) {
        Vec<float> none, sum = gravity + -p[i];
        const auto &apart = p[i] - q[i];
        auto &own = out[i];
        sum += sum;
        own = sum + none + apart;
        own *= own.x;
        own.z += length(q[i] - gravity);
        bounce(own.y, own.y, 0.25f);
    }
}
static void caller(int n, int m, int ld, float *a, float *b, float *c)
{
    c = STRUCTS_OFF(c, a, 3), c = STRUCTS_OFF(c, b, 3);
    kernel(n, (Vec<float> *)a, (Vec<float> *)b, (Vec<float> *)c);
}
/* constructors_and_private_arrays */
namespace {
class Colour {
public:
    Colour() : Colour(0.5, 0.25) {}
    Colour(double r, double g, double b = 3) : e{r, g, b} { e[1] += e[0]; }
    double operator[](int i) const { return e[i]; }
    double &operator[](int i) { return e[i]; }
    Colour &operator+=(const Colour &o) { e[0] += o[0]; e[1] += o[1]; e[2] += o[2]; return *this; }
private:
    double e[3];
};
Colour operator*(double s, const Colour &c) { return Colour(s * c[0], s * c[1], s * c[2]); }
template <class T> struct Ray {
    Ray(const Colour &c, T t) : length(t + 1), twice(2 * length), tint(c) {}
    const Colour &colour() const { return tint; }
    T length, twice, unset = 7;
    Colour tint, plain;
};
}
static void kernel(int n, const Colour *in, const double *weights, double *out)
{
    Colour sum;
    for (int i = 0; i < n; i++) {
        const Ray<double> ray(in[i], weights[i]);
        sum += ray.twice * ray.colour();
        sum[2] -= ray.plain[i % 3] + ray.unset;
    }
    out[0] = sum[0], out[1] = sum[1], out[2] = sum[2];
}
static void caller(int n, int m, int ld, double *a, double *b, double *c) { kernel(n, (Colour *)a, b, c); }
/* ranges_by_value_and_by_reference */
#include <span>
namespace { struct Point { float x, y; }; }
static void kernel(std::span<const float> taps, const std::span<Point> points)
{
    const Point corners[2] = {{1, 2}, {3, 4}};
    const float signs[3] = {1, -1, 0.5f};
    for (auto &point : points) {
        for (const double tap : taps) {
            if (tap < 0) continue;
            point.x += (float)(tap * point.y);
        }
        for (Point corner : corners) corner.x += point.x, point.y += corner.x * corner.y;
        for (const float &sign : signs) point.y = point.y * sign + 1;
    }
}
static void caller(int n, int m, int ld, float *a, float *b, float *c)
{
    kernel({a, (size_t)m}, {(Point *)c, (size_t)n});
}
/* iterators */
#include <vector>
namespace { struct Point { float x, y; }; }
static void kernel(const std::vector<float> &taps, std::vector<Point> &points)
{
    for (auto p = points.begin(); p != points.end(); ++p)
        for (std::vector<float>::const_iterator tap = taps.begin(); tap != taps.end(); tap++)
            p->x += *tap * (*p).y;
}
static void caller(int n, int m, int ld, float *a, float *b, float *c)
{
    std::vector<Point> points(n);
    std::vector<float> taps(m);
    for (int i = 0; i < n; i++) points[i] = {b[i], b[i + 1]};
    for (int j = 0; j < m; j++) taps[j] = a[j];
    kernel(taps, points);
    for (int i = 0; i < n; i++) c[i] = points[i].x;
}
