/* Kernels that only C++ can compile. Each is cut out at its comment and built alone. */

/* overloads_and_namespaces */
static inline int h(int x) { return x + 1; }
static inline int h(short x) { return x + 2; }
namespace near { inline int g(const int &x) { return x * 3; } static int gain = 2; }
namespace far { inline int g(int x) { return x - 1; } static int gain = 5; }
enum class Mode : uint8_t { plain, negated };
void kernel(int n, int m, int ld, int16_t *a, int16_t *b, int16_t *c)
{
    using namespace far;
    Mode mode = m & 1 ? Mode::plain : Mode::negated;
    for (const auto *x{a}, *end = a + n; x != end; ++x) {
        int sum{};
        sum += h(*x) + h(*x + 0) * 3 + near::g(*x) * near::gain + g(*x) * gain;
        *c++ = mode == Mode::plain ? sum : -sum;
    }
}

/* minimum_maximum_and_clamp */
#include <algorithm>
void kernel(int n, int m, int ld, int16_t *a, int16_t *b, int16_t *c)
{
    for (int i = 0; i < n; i++) {
        int sum{1};
        for (int k = 0; k < std::min(i, m); k++)
            sum += a[i - k] * std::clamp<int>(b[k], -5, 9);
        *c++ = std::min(std::max(sum, -32768), 32767);
    }
}

/* a_store_changes_a_size_behind_a_reference */
struct Block { int32_t data[8], length; };
void kernel(int n, int m, int ld, int32_t *a, int32_t *b, int32_t *c)
{
    Block whole = {{0}, m & 1 ? 30 : n};
    const Block &block = whole;
    int32_t *out = m & 1 ? static_cast<int32_t *>(static_cast<void *>(&whole)) : c;
    for (int i = 0; i < block.length; i++)
        *out++ = 3;
    total = block.length;
}
