#pragma once

#include <atidlas/context.hpp>
#include <cstdint>
#include <functional>
#include <random>
#include <string>
#include <vector>

namespace bench {

namespace ad = atidlas;

/// One way to do a case's work. It owns its data.
struct contender {
  std::string name;
  double work = 0;  ///< Per call, in the unit of the case.
  std::function<void()> enqueue;
  std::function<void()> wait;
  /// After a call: the largest error, as a multiple of what rounding allows.
  std::function<double()> error;
  /// Before each run of calls that `wait` ends.
  std::function<void()> prepare = [] {};
};

enum class unit {
  flops,
  bytes,
  calls,  ///< Only the host's time in `enqueue` counts.
};

struct benchmark {
  std::string name;
  bench::unit unit;
  /// atidlas first, and then its peers.
  std::function<std::vector<contender>()> contenders;
};

std::vector<benchmark> gemm_cases(ad::context const& where);
std::vector<benchmark> elementwise_cases(ad::context const& where);
std::vector<benchmark> overhead_cases(ad::context const& where);

/// Uniform in [-1, 1).
template <class T>
std::vector<T> random_values(std::int64_t count, unsigned seed) {
  std::mt19937 generator(seed);
  std::uniform_real_distribution<T> uniform(-1, 1);
  std::vector<T> values(count);
  for (T& value : values) value = uniform(generator);
  return values;
}

/// The larger error, where NaN is the largest.
inline double worse(double a, double b) { return a < b || b != b ? b : a; }

}  // namespace bench
