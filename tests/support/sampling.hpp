#pragma once

#include <random>
#include <vector>

#include "ops/registry.hpp"

namespace test {

/// `count` points of a template's search space that make sense, and that `keep` likes.
template <class T, class Keep>
std::vector<typename T::parameters> sample_valid(int count, unsigned seed, Keep keep) {
  using parameters = typename T::parameters;
  std::mt19937 random(seed);
  auto const* const family =
      atidlas::ops::configs_of(atidlas::ops::given(parameters{})).at(0).family;
  const std::vector<atidlas::tuning_axis> axes = family->search_space();
  std::vector<parameters> result;
  while (std::ssize(result) < count) {
    parameters p;
    atidlas::detail::for_each_parameter(p, [&]<class M>(std::size_t, char const* name, M& member) {
      for (auto const& [parameter, values] : axes) {
        if (parameter == name) member = static_cast<M>(values[random() % values.size()]);
      }
    });
    if (!atidlas::ops::why_invalid({family, atidlas::detail::values_of(p)}) && keep(p))
      result.push_back(p);
  }
  return result;
}

}  // namespace test
