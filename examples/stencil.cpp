// Diffuses heat over a plate whose edges are held at zero, with a kernel template that is not the
// library's: five_point.hpp. Its parameters come from stencil.xml.
//
//   stencil [profile]

#include <fmt/core.h>

#include <atidlas/atidlas.hpp>
#include <cmath>
#include <cstdio>
#include <numbers>
#include <stdexcept>

#include "five_point.hpp"

namespace {

namespace ad = atidlas;
using matrix = ad::matrix<float>;

constexpr std::int64_t rows = 300;
constexpr std::int64_t cols = 211;
constexpr int steps = 100;
constexpr double dt = 0.2;  // Stable up to 1/4.

// A product of sines that vanish just outside the plate keeps its form, and only fades.
constexpr double down = 7 * std::numbers::pi / (rows + 1);
constexpr double across = 5 * std::numbers::pi / (cols + 1);

matrix standing_wave() {
  return ad::outer(ad::sin(down * (ad::row_index(rows) + 1)),
                   ad::sin(across * (ad::row_index(cols) + 1)));
}

double fading_per_step() { return 1 + dt * (2 * std::cos(down) + 2 * std::cos(across) - 4); }

void diffuse_and_check(char const* profile) {
  const auto laplacian = ad::register_template<five_point>();
  ad::load_profiles(profile);

  const matrix start = standing_wave();
  matrix u = start;
  matrix next(rows, cols);
  fmt::print("{}\n", ad::explain(ad::assign(next, u + dt * laplacian(u))));

  const std::int64_t before = u.context().statistics().launches;
  for (int step = 0; step < steps; ++step) {
    next = u + dt * laplacian(u);  // The scaling and the sum run in the stencil's kernel.
    swap(u, next);
  }
  fmt::print("{} steps took {} launches\n", steps, u.context().statistics().launches - before);

  const double faded = std::pow(fading_per_step(), steps);
  const float error = ad::max(ad::abs(u - faded * start)).get();
  const bool right = error < 1e-4F;
  if (!right) throw std::runtime_error(fmt::format("the result is off by {}", error));
  fmt::print("the wave has faded to {:.4f}, as it should, within {:.1e}\n", faded, error);
}

}  // namespace

int main(int argc, char** argv) try {
  if (argc > 2) throw std::runtime_error("usage: stencil [profile]");
  diffuse_and_check(argc == 2 ? argv[1] : STENCIL_PROFILE);
} catch (std::exception const& e) {
  fmt::print(stderr, "stencil: {}\n", e.what());
  return 1;
}
