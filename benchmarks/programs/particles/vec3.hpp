#pragma once

#include <cmath>

namespace sph {

template <typename T>
struct Vec3 {
    T x{}, y{}, z{};

    Vec3 &operator+=(const Vec3 &o)
    {
        x += o.x;
        y += o.y;
        z += o.z;
        return *this;
    }
    friend Vec3 operator+(Vec3 a, const Vec3 &b) { return a += b; }
    friend Vec3 operator-(const Vec3 &a, const Vec3 &b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
    friend Vec3 operator*(const Vec3 &a, T s) { return {a.x * s, a.y * s, a.z * s}; }
};

template <typename T>
T dot(const Vec3<T> &a, const Vec3<T> &b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

template <typename T>
T length(const Vec3<T> &a)
{
    return std::sqrt(dot(a, a));
}

using Vec3f = Vec3<float>;

} // namespace sph
