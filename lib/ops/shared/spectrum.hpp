#pragma once

#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

#include "ir/composite.hpp"
#include "ops/descriptor.hpp"

// What the three steps of `eigh` and `svd` share: `condense`, `qr_iteration` and `secular`.

namespace atidlas::ops {

/// The real form to which a square matrix is reduced. It is their kernels' variant.
///
/// Its *diagonals* are the two columns of an array. Row i has the diagonal's element i, and then
/// the one that couples i - 1 with i, which in row 0 is zero. The largest element of the matrix
/// that it came from is about 1.
enum class condensed : std::uint8_t {
  tridiagonal,  ///< Symmetric. Its values ascend, and it has only right vectors.
  bidiagonal,   ///< Upper. Its values descend.
};

condensed condensed_of(kernel_form const& form);

/// The operands of a step, in this order.
struct step_operands {
  std::vector<view> written;
  std::vector<view> read{};
};

/// Adds a step's kernel, as `composer::update` does.
bool update_step(ir::composer& out, std::string_view operation, condensed kind, view const& target,
                 step_operands const& operands, std::initializer_list<std::int64_t> numbers);

/// Defines `epsilon`, and `key_of(value)`, which is finite and ascends in the values' order.
std::string spectrum_definitions(kernel_form const& form);

constexpr bool is_real_float(element_type type) {
  return is_full_float(type) && !detail::is_complex(type);
}

/// An operation whose example is both decompositions of a matrix.
descriptor describe_step(descriptor own);

}  // namespace atidlas::ops
