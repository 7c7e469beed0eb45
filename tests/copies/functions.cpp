// Each function on a line that says HOT is copied. The output must stay the same.
#include <assert.h>
#include <stdio.h>

namespace sim {
int group = 4;
struct Noisy {
    int value;
    explicit Noisy(int given) : value(given) {}
    Noisy(const Noisy &other) : value(other.value) { puts("copied"); }
    Noisy(Noisy &&other) : value(other.value) { puts("moved"); }
};
struct Pair { float x, y; };

class Grid {
  public:
    explicit Grid(int n) : size_(n), cells_() { // HOT Grid
        for (int i = 0; i < size_; i++) cells_[i] = float(i) / 7;
    }
    float sum(int n) const noexcept { // HOT sum
        float total = 0;
        for (int i = 0; i < size_; i++) total += cells_[i] * float(i % group + n);
        return total;
    }
    float &operator[](int n) { return cells_[n]; } // HOT operator[]
    operator int() const { return size_; } // HOT operator int
    void scale(float *__restrict by, Pair pair);
    static const char *name(int n) { assert(n); return __func__; } // HOT name
    friend Pair operator+(const Grid &grid, int n) { return {grid.cells_[n], 2}; } // HOT operator+

  private:
    int size_;
    float cells_[32];
};

void Grid::scale(float *__restrict by, Pair pair) { // HOT scale
    auto times = [&](int i) { cells_[i] *= *by + pair.x; };
    for (int i = 0; i < size_; i++) times(i);
}

template <class T, int N> struct Power {
    template <class U> auto of(T x, U, int n) -> decltype(x * x) { // HOT of
        for (int i = 0; i < n + N; i++) x = x * 3 / 2;
        return x;
    }
};
template <class... T> int count(int n, T... rest) { return n + int(sizeof...(rest)); } // HOT count
int over(int n) { return n + 1; } // HOT over
int over(Noisy noisy, int n = 2) { return noisy.value * n; } // HOT over
Noisy through(Noisy noisy) { return noisy; } // HOT through
template <class T> T &&pass(T &&value) { return static_cast<T &&>(value); } // HOT pass
#if __cplusplus >= 201402L
decltype(auto) global(int n) { group += n - n; return (group); } // HOT global
template <class T> const auto &same(const T &value) { return value; } // HOT same
#endif
} // namespace sim

extern "C" int plain(int n) { static int calls; return calls += n; } // HOT plain

int main() { // HOT main
    using namespace sim;
    for (int n = 7; n < 10; n++, group++) {
        Grid grid(n);
        float by = 1.5f;
        grid[2] = 5;
        grid.scale(&by, grid + 3);
        printf("%a %d %s %d\n", double(grid.sum(n)), int(grid), Grid::name(n), count(n, 1, 2.0));
        printf("%a %d\n", Power<double, 2>().of(1.1, 'a', n), Power<int, 1>().of(5, 0, n));
        printf("%d %d %d\n", over(n), over(Noisy(n)), plain(n));
        printf("%d %d %d\n", through(Noisy(n)).value, &pass(by) == &by, __LINE__);
#if __cplusplus >= 201402L
        printf("%d %d\n", &global(n) == &group, &same(by) == &by);
#endif
    }
}
