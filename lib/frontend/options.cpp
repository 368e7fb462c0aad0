#include <fmt/core.h>

#include <atidlas/dimensions.hpp>
#include <atidlas/error.hpp>
#include <atidlas/norms.hpp>

#include "core/text.hpp"
#include "core/view.hpp"

// The numbers and words by which Armadillo's functions are told what to do.

namespace atidlas::detail {

double variance_factor(std::int64_t norm_type, std::int64_t count) {
  if (norm_type != 0 && norm_type != 1) {
    throw error(fmt::format("there is no norm_type {}: 0 divides a variance by n - 1, and 1 by n",
                            norm_type));
  }
  return norm_type == 1 && count > 1 ? static_cast<double>(count - 1) / static_cast<double>(count)
                                     : 1;
}

named_norm norm_named(std::string_view name, int rank) {
  if (name == "fro") return named_norm::frobenius;
  if (name == "inf") return named_norm::largest;
  if (name == "-inf" && rank == 1) return named_norm::least;
  throw error(fmt::format(R"(a {} has no norm "{}": expected {}"inf" or "fro")",
                          rank == 1 ? "vector" : "matrix", name, rank == 1 ? R"("-inf", )" : ""));
}

void check_norm_order(std::int64_t p, int rank) {
  if (p >= 1 && (rank == 1 || p <= 2)) return;
  throw error(fmt::format("a {} has no {}-norm: expected {}", rank == 1 ? "vector" : "matrix", p,
                          rank == 1 ? "1 or more" : "1 or 2"));
}

tolerances tolerances_of(std::string_view method, double first, std::optional<double> second) {
  if (!(first >= 0 && second.value_or(0) >= 0))  // NOLINT(*-simplify-boolean-expr): NaN fails.
    throw error("approx_equal: a tolerance cannot be negative or NaN");
  if (method == "absdiff") return {.absolute = first};
  if (method == "reldiff") return {.relative = second.value_or(first)};
  if (method != "both") {
    throw error(
        fmt::format(R"(approx_equal: expected "absdiff", "reldiff" or "both", not "{}")", method));
  }
  if (!second) throw error(R"(approx_equal: "both" takes an absolute and a relative tolerance)");
  return {first, *second};
}

void check_one_element(shape size) {
  if (core::count(closed_shape(op::view, size)) == 1) return;
  throw shape_error(fmt::format("as_scalar takes one element, not {}", core::describe(size)));
}

}  // namespace atidlas::detail
