#pragma once

#include <fmt/core.h>

#include <limits>
#include <stdexcept>
#include <string>
#include <vector>

#include "tuner/shape_list.hpp"

namespace bench {

using atidlas::tuner::product_shape;

/// The products of a CSV file, but for those that take too long.
struct shape_selection {
  std::string file;
  double max_gflop = std::numeric_limits<double>::infinity();

  std::vector<product_shape> read() const {
    std::vector<product_shape> shapes = atidlas::tuner::read_shapes(file);
    std::erase_if(shapes, [&](product_shape const& s) {
      return 2e-9 * static_cast<double>(s.size.m * s.size.n) * static_cast<double>(s.size.k) >
             max_gflop;
    });
    if (shapes.empty()) {
      throw std::runtime_error(
          fmt::format("every product of {} is over {} GFLOP", file, max_gflop));
    }
    return shapes;
  }
};

inline std::string flags_of(product_shape const& s) {
  return {s.transposed_a ? 't' : 'n', s.transposed_b ? 't' : 'n'};
}

inline std::string name_of(product_shape const& s) {
  return fmt::format("gemm/f32/{}/{}x{}x{}", flags_of(s), s.size.m, s.size.n, s.size.k);
}

}  // namespace bench
