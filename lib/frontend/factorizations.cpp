#include <fmt/core.h>

#include <algorithm>
#include <atidlas/error.hpp>
#include <atidlas/factorizations.hpp>
#include <optional>
#include <vector>

#include "ops/cholesky/cholesky.hpp"
#include "ops/lu/lu.hpp"
#include "runtime/storage.hpp"

namespace atidlas::detail {
namespace {

/// Runs a factorization of `a`, and waits to learn the first place on its diagonal that is zero or
/// NaN.
std::optional<std::int64_t> failed_pivot(array_handle const& a, ir::graph const& factorization) {
  if (a.size().rows == 0) return std::nullopt;
  a.owner()->engine->run(factorization);
  const view diagonal = diagonal_of(a.elements(), 0);
  const element_type real = real_part(diagonal.type);
  const array_handle sound(element_type::boolean, diagonal.size, layout::column_major, a.context());
  ir::graph test;
  test.assign(sound.elements(),
              ir::elementwise(op::greater, {ir::elementwise(op::abs, {test.array(diagonal)}),
                                            test.generate({op::scalar, real})}));
  a.owner()->engine->run(test);
  std::vector<std::uint8_t> flags(static_cast<std::size_t>(diagonal.size.rows));
  sound.download(flags.data(), flags.size());
  const auto failed = std::ranges::find(flags, 0);
  if (failed == flags.end()) return std::nullopt;
  return failed - flags.begin();
}

}  // namespace

void factor_cholesky(array_handle const& a) {
  if (const auto pivot = failed_pivot(a, ir::in_place(ops::cholesky, {a.elements()}))) {
    throw numerical_error(fmt::format(
        "cholesky: the matrix is not positive definite: pivot {}, counted from 0, is not positive; "
        "if rounding is the cause, add a little to the diagonal",
        *pivot));
  }
}

void factor_lu(array_handle const& a, array_handle const& pivots, array_handle const& permutation) {
  if (const auto pivot = failed_pivot(
          a, ir::in_place(ops::lu, {a.elements(), pivots.elements(), permutation.elements()}))) {
    throw numerical_error(fmt::format(
        "lu: the matrix is singular: pivot {}, counted from 0, is zero or NaN", *pivot));
  }
}

}  // namespace atidlas::detail
