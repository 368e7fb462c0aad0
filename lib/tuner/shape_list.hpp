#pragma once

#include <atidlas/types.hpp>
#include <filesystem>
#include <string>
#include <vector>

namespace atidlas::tuner {

/// A column-major product, in BLAS's terms.
struct product_shape {
  problem_size size;
  bool transposed_a = false;
  bool transposed_b = false;
  std::string origin{};  ///< "file:line".
};

/// The rows of a CSV file with the columns m, n and k, and perhaps transA and transB. Throws
/// `profile_error` with the file, the line and the cause.
std::vector<product_shape> read_shapes(std::filesystem::path const& file);

}  // namespace atidlas::tuner
