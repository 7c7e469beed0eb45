#pragma once

namespace sph {

// Wendland's C2 smoothing kernel, which is zero from `radius` on.
template <typename T>
class Wendland {
public:
    explicit Wendland(T radius)
        : inverse_(1 / radius), norm_(T(21 / (2 * 3.14159265358979)) / (radius * radius * radius))
    {
    }

    T value(T distance) const
    {
        const T q = distance * inverse_, rest = 1 - q;
        return q < 1 ? norm_ * rest * rest * rest * rest * (1 + 4 * q) : 0;
    }

    // The gradient is this times the vector between the particles.
    T slope(T distance) const
    {
        const T rest = 1 - distance * inverse_;
        return rest > 0 ? -20 * norm_ * inverse_ * inverse_ * rest * rest * rest : 0;
    }

private:
    T inverse_, norm_;
};

} // namespace sph
