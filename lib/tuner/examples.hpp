#pragma once

#include <atidlas/types.hpp>
#include <cstdint>
#include <optional>
#include <string_view>

#include "ops/registry.hpp"
#include "tuner/workload.hpp"

// A typical statement for each operation, at any size.

namespace atidlas::tuner {

struct example_form {
  /// A product's. Elsewhere the matrix is m by n, and a triangle m by m.
  problem_size size;
  bool transposed_a = false;  ///< The first operand is row-major.
  bool transposed_b = false;  ///< So is a product's second, or a solve's right-hand side.
  /// A product is reduced, or a line's result feeds that line.
  bool is_fused = false;
  /// Of the first element, and the gap after each column.
  std::int64_t offset = 0;
  std::int64_t batches = 1;
};

/// Whether a built-in operation works in this type.
bool has_examples(std::string_view operation, element_type type);

/// For a built-in operation. Unless it is `for_checking`, a result starts out as anything.
workload example(std::string_view operation, element_type type, example_form const& form,
                 bool for_checking);

/// A call of a registered template like `call`, whose operands have other extents: for each that
/// differs, `first` and then `step` more. Nothing if the template does not accept those.
std::optional<workload> resized_call(ir::kernel const& call, templates::any_template const& family,
                                     std::int64_t first, std::int64_t step, std::int64_t offset);

}  // namespace atidlas::tuner
