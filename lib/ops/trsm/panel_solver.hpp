#pragma once

#include <atidlas/templates/triangular.hpp>
#include <cstdint>
#include <string>
#include <string_view>

#include "ops/trsm/block_store.hpp"

namespace atidlas::ops {

/// The kernel in which a work-group takes a strip of right-hand sides through one step, or all.
///
/// A step subtracts the products with the earlier steps' solutions, and multiplies by the inverse
/// of its diagonal block D. That alone is not backward stable. So the result x is kept only if, in
/// every row, |b - D x| <= sqrt(block) * epsilon * (|D| |x| + |b|), which is to say that it is as
/// good as substitution's. A column that fails, as any with Inf or NaN does, is substituted.
class panel_solver {
 public:
  panel_solver(trsm::parameters const& p, kernel_form const& form);

  block_store const& store() const { return store_; }
  std::int64_t local_bytes() const;
  std::string source(std::string_view name) const;

 private:
  element_type type() const { return panel_.type; }
  int items_down() const { return p_.block / p_.tile_rows; }
  int items_across() const { return p_.block_cols / p_.tile_cols; }
  std::string own_row() const;
  std::string own_col() const;
  std::string for_each_own(std::string_view body) const;
  std::string multiply(bool bounds) const;
  std::string meet(bool bounds, std::string_view then) const;
  std::string subtract_earlier() const;
  std::string solve_diagonal() const;

  trsm::parameters p_;
  block_store store_;
  local_tile panel_;  ///< One block of the strip.
};

/// That test of one row, with b in `rhs[r][c]`, D x in `sum[r][c]` and |D| |x| in `bound[r][c]`.
std::string check_residual(local_tile const& diagonal, std::string_view on_failure);

}  // namespace atidlas::ops
