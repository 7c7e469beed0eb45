#pragma once

#include <cstdint>
#include <vector>

#include "vec3.hpp"

namespace sph {

// For each particle, the others within `reach` of it, found through a grid of cells.
class NeighbourLists {
public:
    NeighbourLists(const Vec3f &box, float reach);

    void rebuild(const std::vector<Vec3f> &positions, unsigned threads);
    const std::vector<std::uint32_t> &of(std::size_t particle) const { return lists_[particle]; }

private:
    Vec3<int> cell_of(const Vec3f &position) const;
    int index_of(int x, int y, int z) const { return (z * cells_.y + y) * cells_.x + x; }
    void sort_into_cells(const std::vector<Vec3f> &positions);
    void search(const std::vector<Vec3f> &positions, std::size_t begin, std::size_t end);

    float reach_;
    Vec3<int> cells_;
    std::vector<std::uint32_t> starts_, sorted_;
    std::vector<std::vector<std::uint32_t>> lists_;
};

} // namespace sph
