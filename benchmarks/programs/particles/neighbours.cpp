#include "neighbours.hpp"

#include <algorithm>
#include <numeric>

#include "parallel.hpp"

namespace sph {

NeighbourLists::NeighbourLists(const Vec3f &box, float reach)
    : reach_(reach), cells_{int(box.x / reach) + 1, int(box.y / reach) + 1, int(box.z / reach) + 1}
{
}

Vec3<int> NeighbourLists::cell_of(const Vec3f &p) const
{
    return {std::clamp(int(p.x / reach_), 0, cells_.x - 1), std::clamp(int(p.y / reach_), 0, cells_.y - 1),
            std::clamp(int(p.z / reach_), 0, cells_.z - 1)};
}

void NeighbourLists::sort_into_cells(const std::vector<Vec3f> &positions)
{
    starts_.assign(std::size_t(cells_.x) * cells_.y * cells_.z + 1, 0);
    for (const auto &position : positions) {
        const auto cell = cell_of(position);
        ++starts_[index_of(cell.x, cell.y, cell.z)];
    }
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    sorted_.resize(positions.size());
    for (std::size_t i = positions.size(); i-- > 0;) {
        const auto cell = cell_of(positions[i]);
        sorted_[--starts_[index_of(cell.x, cell.y, cell.z)]] = std::uint32_t(i);
    }
}

void NeighbourLists::search(const std::vector<Vec3f> &positions, std::size_t begin, std::size_t end)
{
    for (std::size_t i = begin; i < end; ++i) {
        auto &list = lists_[i];
        list.clear();
        const auto cell = cell_of(positions[i]);
        const int left = std::max(cell.x - 1, 0), right = std::min(cell.x + 1, cells_.x - 1);
        for (int z = std::max(cell.z - 1, 0); z <= std::min(cell.z + 1, cells_.z - 1); ++z) {
            for (int y = std::max(cell.y - 1, 0); y <= std::min(cell.y + 1, cells_.y - 1); ++y) {
                for (auto k = starts_[index_of(left, y, z)]; k < starts_[index_of(right, y, z) + 1]; ++k) {
                    const auto j = sorted_[k];
                    const Vec3f apart = positions[i] - positions[j];
                    if (j != i && dot(apart, apart) < reach_ * reach_)
                        list.push_back(j);
                }
            }
        }
    }
}

void NeighbourLists::rebuild(const std::vector<Vec3f> &positions, unsigned threads)
{
    sort_into_cells(positions);
    lists_.resize(positions.size());
    parallel_for(positions.size(), threads, [&](std::size_t begin, std::size_t end) { search(positions, begin, end); });
}

} // namespace sph
