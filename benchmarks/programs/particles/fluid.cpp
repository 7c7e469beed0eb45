#include "fluid.hpp"

#include <algorithm>

#include "parallel.hpp"

namespace sph {
namespace {

constexpr Vec3f gravity{0.0f, 0.0f, -9.81f};
constexpr float skin = 1.15f; // lets a list serve for several steps

// Tait's equation, without suction.
float pressure_at(float density, const Settings &s)
{
    const float ratio = density / s.rest_density, squared = ratio * ratio;
    const float stiffness = s.rest_density * s.sound_speed * s.sound_speed / 7.0f;
    return std::max(stiffness * (squared * squared * squared * ratio - 1.0f), 0.0f);
}

void bounce(float &position, float &velocity, float wall)
{
    if (position < 0.0f || position > wall) {
        position = std::clamp(position, 0.0f, wall);
        velocity *= -0.3f;
    }
}

} // namespace

Fluid::Fluid(const Settings &settings)
    : settings_(settings), kernel_(settings.radius()), neighbours_(settings.box, skin * settings.radius())
{
}

void Fluid::add(const Vec3f &position)
{
    positions_.push_back(position);
    velocities_.emplace_back();
    accelerations_.emplace_back();
    densities_.push_back(settings_.rest_density);
    pressures_.push_back(0.0f);
}

void Fluid::compute_densities(std::size_t begin, std::size_t end)
{
    for (std::size_t i = begin; i < end; ++i) {
        float weight = kernel_.value(0.0f);
        for (const auto j : neighbours_.of(i))
            weight += kernel_.value(length(positions_[i] - positions_[j]));
        const float density = weight * settings_.mass();
        densities_[i] = density;
        pressures_[i] = pressure_at(density, settings_) / (density * density);
    }
}

void Fluid::compute_accelerations(std::size_t begin, std::size_t end)
{
    const float mass = settings_.mass(), h = 0.5f * settings_.radius();
    const float damping = 2.0f * settings_.viscosity * settings_.sound_speed * h;
    for (std::size_t i = begin; i < end; ++i) {
        Vec3f sum = gravity;
        for (const auto j : neighbours_.of(i)) {
            const Vec3f apart = positions_[i] - positions_[j];
            const float squared = dot(apart, apart);
            const float approach = std::min(dot(velocities_[i] - velocities_[j], apart), 0.0f);
            const float friction = -damping * approach / ((squared + 0.01f * h * h) * (densities_[i] + densities_[j]));
            sum += apart * (-mass * (pressures_[i] + pressures_[j] + friction) * kernel_.slope(std::sqrt(squared)));
        }
        accelerations_[i] = sum;
    }
}

void Fluid::integrate()
{
    for (std::size_t i = 0; i < positions_.size(); ++i) {
        auto &position = positions_[i], &velocity = velocities_[i];
        velocity += accelerations_[i] * settings_.time_step;
        position += velocity * settings_.time_step;
        bounce(position.x, velocity.x, settings_.box.x);
        bounce(position.y, velocity.y, settings_.box.y);
        bounce(position.z, velocity.z, settings_.box.z);
    }
}

void Fluid::step()
{
    if (steps_++ % settings_.steps_per_search == 0)
        neighbours_.rebuild(positions_, settings_.threads);
    parallel_for(positions_.size(), settings_.threads,
                 [this](std::size_t begin, std::size_t end) { compute_densities(begin, end); });
    parallel_for(positions_.size(), settings_.threads,
                 [this](std::size_t begin, std::size_t end) { compute_accelerations(begin, end); });
    integrate();
}

double Fluid::kinetic_energy() const
{
    double sum = 0.0;
    for (const auto &velocity : velocities_)
        sum += dot(velocity, velocity);
    return 0.5 * settings_.mass() * sum;
}

} // namespace sph
