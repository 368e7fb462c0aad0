// Follows ten thousand moving targets, each with a Kalman filter of its own.

#include <fmt/core.h>

#include <atidlas/atidlas.hpp>
#include <cstdio>

namespace {

namespace ad = atidlas;
using matrix = ad::matrix<float>;
using batch = ad::batch<float>;

constexpr std::int64_t tracks = 10'000;
constexpr int steps = 50;
constexpr float jolt = 0.1F;  // The deviation of each step's acceleration.

/// A state is a column of two coordinates and then their speeds. Only the coordinates are measured.
ad::range position() { return {0, 2}; }

struct model {
  matrix F{{1, 0, 1, 0}, {0, 1, 0, 1}, {0, 0, 1, 0}, {0, 0, 0, 1}};  // One step of motion.
  matrix G{{0.5, 0}, {0, 0.5}, {1, 0}, {0, 1}};                      // What an acceleration adds.
  matrix Q = jolt * jolt * G * trans(G);
  /// The deviation of each track's sensor.
  ad::vector<float> blur = 1 + 4 * ad::random_uniform<float>(tracks, /*seed=*/0);
};

/// A column of standard normal numbers for each track.
batch noise(std::int64_t length) {
  static std::uint64_t seed = 0;
  const ad::tensor<float, 2> numbers = ad::random_normal<float>(tracks, length, ++seed);
  return reshape(numbers, {tracks, length, 1});
}

/// All of the filters: their estimates, and the covariances of those.
struct filters {
  void predict(model const& m) {
    x = m.F * x;
    P = m.F * P * trans(m.F) + m.Q;
  }

  /// Returns how surprising each measurement was. If the model is right, that is 2 on average.
  ad::vector<float> update(model const& m, batch const& z) {
    const auto spread =
        cholesky(P(position(), position()) + each_matrix(square(m.blur)) % ad::identity<float>(2));
    const batch y = z - x(position(), ad::all);
    const batch gain = trans(spread.solve(P(position(), ad::all)));
    x += gain * y;
    P -= gain * P(position(), ad::all);
    return sum(y % spread.solve(y), ad::per_matrix);
  }

  batch x{tracks, 4, 1};
  batch P = batch(tracks, 4, 4) + ad::identity<float>(4);
};

template <class Offsets>
float typical_length(Offsets const& offsets) {
  return sqrt(mean(sum(square(offsets), ad::per_matrix))).get();
}

void follow() {
  fmt::print("device: {}\n", ad::default_context().device().name());
  const model m;
  filters all;
  batch truth = noise(4);
  batch z;
  ad::vector<float> surprise;
  for (int step = 0; step < steps; ++step) {
    truth = m.F * truth + jolt * m.G * noise(2);
    z = truth(position(), ad::all) + each_matrix(m.blur) % noise(2);
    all.predict(m);
    surprise = all.update(m, z);
  }
  const auto places = truth(position(), ad::all);
  fmt::print("{} tracks, after {} steps\n", tracks, steps);
  fmt::print("the sensors miss by {:.2f}, and the filters by {:.2f}\n", typical_length(z - places),
             typical_length(all.x(position(), ad::all) - places));
  fmt::print("mean surprise: {:.2f}\n", mean(surprise).get());
}

}  // namespace

int main() try { follow(); } catch (std::exception const& e) {
  fmt::print(stderr, "kalman: {}\n", e.what());
  return 1;
}
