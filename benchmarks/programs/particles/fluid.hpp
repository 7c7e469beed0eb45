#pragma once

#include <vector>

#include "kernels.hpp"
#include "neighbours.hpp"
#include "vec3.hpp"

namespace sph {

struct Settings {
    Vec3f box;
    float spacing = 0.02f;
    float rest_density = 1000.0f;
    float sound_speed = 25.0f;
    float viscosity = 0.05f;
    float time_step = 3e-4f;
    int steps_per_search = 10;
    unsigned threads = 1;

    float radius() const { return 2.4f * spacing; }
    float mass() const { return rest_density * spacing * spacing * spacing; }
};

// Weakly compressible smoothed-particle hydrodynamics in a box.
class Fluid {
public:
    explicit Fluid(const Settings &settings);

    void add(const Vec3f &position);
    void step();

    double kinetic_energy() const;
    const std::vector<Vec3f> &positions() const { return positions_; }

private:
    void compute_densities(std::size_t begin, std::size_t end);
    void compute_accelerations(std::size_t begin, std::size_t end);
    void integrate();

    Settings settings_;
    Wendland<float> kernel_;
    NeighbourLists neighbours_;
    int steps_ = 0;
    std::vector<Vec3f> positions_, velocities_, accelerations_;
    std::vector<float> densities_, pressures_; // the latter over the density squared
};

} // namespace sph
