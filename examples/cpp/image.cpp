#include "image.hpp"
#include <algorithm>

#ifndef BLOCK
#define BLOCK 1
#endif

namespace pictures {

template <int Size, class Visit> static void in_blocks(int width, int height, Visit visit)
{
    for (int top = 0; top < height; top += Size)
        for (int left = 0; left < width; left += Size)
            for (int y = top; y < std::min(top + Size, height); y++)
                for (int x = left; x < std::min(left + Size, width); x++)
                    visit(x, y);
}

Image::Image(int width, int height) : width(width), height(height), pixels(width * height) {}

Image Image::pattern(int width, int height)
{
    Image image(width, height);
    in_blocks<1>(width, height, [&](int x, int y) { image.pixels[y * width + x] = (x ^ 3 * y) % 64; });
    return image;
}

Image Image::rotated() const
{
    Image turned(height, width);
    in_blocks<BLOCK>(width, height, [&](int x, int y) {
        turned.pixels[x * height + height - 1 - y] = pixels[y * width + x];
    });
    return turned;
}

} // namespace pictures
