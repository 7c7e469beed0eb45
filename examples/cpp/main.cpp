#include "image.hpp"
#include <cstdio>

int main()
{
    const auto turned = pictures::Image::pattern(301, 203).rotated();
    pictures::Image blurred(turned.width, turned.height);
    blur_columns(turned.width, turned.height, turned.pixels.data(), blurred.pixels.data());

    double total = 0;
    for (std::size_t i = 0; i < blurred.pixels.size(); i++)
        total += blurred.pixels[i] * (i % 7);
    std::printf("%.2f\n", total);
}
