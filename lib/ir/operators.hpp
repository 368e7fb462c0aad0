#pragma once

#include <atidlas/detail/node.hpp>
#include <string_view>

namespace atidlas::ir {

using detail::flat_tree;
using detail::node;
using detail::op;
using detail::scalar_bits;

/// One row of the operator table.
///
/// A pattern is OpenCL C that is right for scalars and for vectors alike. `$a`, `$b` and `$c` are
/// the operands, `$T` their type, and `$F` the suffix that gives a math constant that type.
struct operator_info {
  op code;
  std::string_view name;
  int arity;
  std::string_view pattern{};
  std::string_view integer_pattern{};  ///< Where integers need another one.
  bool yields_mask = false;
};

operator_info const& info(op code);

/// The type of what `code` yields when it computes in `type`.
inline element_type result_type(op code, element_type type) {
  return info(code).yields_mask ? element_type::boolean : type;
}

}  // namespace atidlas::ir
