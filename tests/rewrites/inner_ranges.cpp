/* In each kernel the inner loop alone is a nest, since its range comes from data. */
/* a_range_that_a_call_returns */
#include <vector>
namespace {
struct Pair { float x, y; Pair &operator+=(Pair o) { x += o.x; y += o.y; return *this; } };
class Rows {
public:
    explicit Rows(int count) : rows_(count) {}
    const std::vector<float> &of(size_t i) const { return rows_[i]; }
    void add(size_t i, float value) { rows_[i].push_back(value); }
private:
    std::vector<std::vector<float>> rows_;
};
}
static void kernel(int n, const Rows &rows, const Pair *in, Pair *out)
{
    for (int i = 0; i < n; i++) {
        Pair sum{};
        const Pair &own = in[i];
        for (const auto value : rows.of(i)) sum += {own.x * value, in[i].y - value};
        out[i] = sum;
    }
}
static void caller(int n, int m, int ld, float *a, float *b, float *c)
{
    Rows rows(n);
    for (int i = 0; i < n; i++)
        for (int j = 0; j < (i * 7 + m) % 41; j++) rows.add(i, a[i + j]);
    c = STRUCTS_OFF(c, b, 2);
    kernel(n, rows, (Pair *)b, (Pair *)c);
}
/* the_members_of_an_element */
namespace { struct Layer { int count; float *out; const float *in; }; }
static void kernel(int n, const Layer *layers)
{
    for (int i = 0; i < n; i++) {
        const Layer &layer = layers[i];
        for (int j = 0; j < layer.count; j++) layer.out[j] += layer.in[j] * (float)i;
    }
}
static void caller(int n, int m, int ld, float *a, float *b, float *c)
{
    const Layer layers[3] = {{n, c, a}, {m, c + 1, b}, {m, c + 2, c}};
    kernel(3, layers);
}
