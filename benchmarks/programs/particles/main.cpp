// A cube of water collapses in the corner of a tank.
#include <cstdlib>
#include <cstring>
#include <iomanip>
#include <iostream>
#include <map>
#include <random>
#include <string>

#include "fluid.hpp"

namespace {

std::uint64_t checksum(const std::vector<sph::Vec3f> &positions)
{
    std::uint64_t hash = 14695981039346656037u;
    for (const auto &position : positions) {
        for (const float coordinate : {position.x, position.y, position.z}) {
            std::uint32_t bits;
            std::memcpy(&bits, &coordinate, sizeof bits);
            hash = (hash ^ bits) * 1099511628211u;
        }
    }
    return hash;
}

} // namespace

int main(int argc, char **argv)
{
    std::map<std::string, int> options{{"--side", 12}, {"--steps", 100}, {"--threads", 1}};
    for (int i = 1; i < argc; i += 2) {
        if (!options.count(argv[i]) || i + 1 == argc || std::atoi(argv[i + 1]) < 1) {
            std::cerr << "usage: " << argv[0] << " [--side N] [--steps N] [--threads N]\n";
            return 2;
        }
        options[argv[i]] = std::atoi(argv[i + 1]);
    }

    const int side = options["--side"];
    sph::Settings settings;
    settings.box = sph::Vec3f{3.0f, 1.0f, 2.0f} * (side * settings.spacing);
    settings.threads = options["--threads"];

    sph::Fluid fluid(settings);
    std::minstd_rand random(7);
    const auto jitter = [&] { return 0.45f + (random() % 1000) * 1e-4f; };
    for (int z = 0; z < side; ++z)
        for (int y = 0; y < side; ++y)
            for (int x = 0; x < side; ++x)
                fluid.add(sph::Vec3f{x + jitter(), y + jitter(), z + jitter()} * settings.spacing);

    for (int step = 1; step <= options["--steps"]; ++step) {
        fluid.step();
        if (step % 25 == 0)
            std::cout << "step " << step << ": kinetic energy " << std::setprecision(9) << fluid.kinetic_energy() << " J\n";
    }
    std::cout << fluid.positions().size() << " particles, checksum " << std::hex << checksum(fluid.positions()) << '\n';
}
