#pragma once

#include <cstddef>
#include <thread>
#include <vector>

namespace sph {

// Calls work(begin, end) for equal parts of [0, count), one in each thread.
template <typename Work>
void parallel_for(std::size_t count, unsigned threads, Work work)
{
    std::vector<std::thread> others;
    for (unsigned t = 1; t < threads; ++t)
        others.emplace_back(work, count * t / threads, count * (t + 1) / threads);
    work(std::size_t{0}, count / threads);
    for (auto &thread : others)
        thread.join();
}

} // namespace sph
