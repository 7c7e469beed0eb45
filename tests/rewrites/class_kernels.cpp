/* Each kernel is one nest, which reaches its arrays through classes. */
/* a_matrix_with_private_members */
class Matrix {
public:
    Matrix(int rows, int pitch, float *data) : rows_(rows), pitch_(pitch), data_(data) {}
    int height() const { return rows_; }
    float &operator()(int i, int j) { return data_[i * pitch_ + j]; }
    const float &operator()(int i, int j) const { return row(i)[j]; }
private:
    const float *row(int i) const { return this->data_ + i * pitch_; }
    int rows_, pitch_;
    float *data_;
};
void kernel(int n, int m, int ld, float *a, float *b, float *c)
{
    const Matrix x(n, ld, a), y(m, ld, b);
    Matrix z(n, ld, c);
    for (int i = 0; i < z.height(); i++)
        for (int j = 0; j < m; j++)
            for (int k = 0; k < y.height(); k++)
                z(i, j) += x(i, k) * y(k, j);
}
/* two_instances_of_a_template */
template <class T, int N> struct View {
    static const int step = N;
    T *data;
    int pitch;
    T &at(int i, int j) const { const int own = N; return data[i * pitch + j + own - step + N]; }
};
template <class T> T twice(T x) { return x + x; }
void kernel(int n, int m, int ld, float *a, double *b, float *c)
{
    View<float, 0> out = {c, ld};
    View<float, 1> in = {a, ld};
    View<double, 2> wide = {b, ld};
    for (int j = 0; j < m; j++)
        for (int i = 0; i < n; i++)
            out.at(i, j) = twice(in.at(i, j)) + (float)twice(wide.at(i, j) / 3);
}
/* vectors_and_arrays */
#include <array>
#include <vector>
class Plate {
public:
    Plate(const float *from, int size) : heat_(from, from + size) {}
    float operator[](size_t i) const { return heat_[i]; }
private:
    std::vector<float> heat_;
};
void kernel(int n, int m, int ld, float *a, float *b, float *c)
{
    const std::array<float, 3> taps = {{1, 2, 3}};
    std::vector<float> sums(n);
    Plate heat(taps.data(), 3);
    for (size_t i = 0; i < sums.size(); i++) {
        for (size_t k = 0; k < taps.size(); k++)
            sums[i] += taps[k] * a[i + k] + heat[k];
        c[i] = sums.data()[i];
    }
}
/* references_to_elements */
#include <cassert>
void kernel(int n, int m, int ld, float *a, float *b, float *c)
{
    float &last = c[-1];
    for (int j = 0; j < m; j++)
        for (int i = 0; i < n; i++) {
            assert(i < n && j >= 0);
            auto &out = c[i * ld + j];
            const float &same = out, &in = a[j * ld + i];
            out += in;
            out *= same + last;
        }
}
/* a_vector_of_structs */
#include <vector>
namespace geometry { template <class T> struct Point { T x, y; }; }
void kernel(int n, int m, int ld, float *a, float *b, float *c)
{
    std::vector<geometry::Point<float>> points(n);
    for (size_t i = 0; i < points.size(); i++) {
        points[i].x = a[i];
        points[i].y += b[i];
        c[i] = points[i].x - points[i].y;
    }
}
