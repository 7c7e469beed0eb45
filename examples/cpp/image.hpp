#pragma once
#include <vector>

namespace pictures {

struct Image {
    Image(int width, int height);
    static Image pattern(int width, int height);
    Image rotated() const; // a quarter turn, clockwise

    int width, height;
    std::vector<float> pixels;
};

} // namespace pictures

extern "C" void blur_columns(int width, int height, const float *in, float *out);
