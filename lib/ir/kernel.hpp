#pragma once

#include <array>
#include <atidlas/types.hpp>
#include <cstdint>
#include <string_view>
#include <vector>

#include "core/view.hpp"
#include "ir/operators.hpp"

namespace atidlas::ir {

/// As much of a view's strides as a kernel's text depends on.
enum class stride_class : std::uint8_t {
  down,      ///< The row stride is 1.
  repeated,  ///< The row stride is 0.
  across,    ///< The column stride is 1.
  general,
};

/// Aligned accesses are of this many bytes, the widest that GPUs have.
inline constexpr int alignment_bytes = 16;

/// An array that a kernel reads or writes, or the view without memory whose addresses are an index.
struct operand {
  operand(core::view const& elements, bool index) : view(elements), is_index(index) {}

  core::view view;
  bool is_index;
  stride_class strides = stride_class::general;
  bool aligned = false;  ///< Every contiguous run starts on a multiple of `alignment_bytes`.
};

struct scalar {
  scalar(element_type of, node const* from) : type(of), source(from) {}

  element_type type;
  node const* source;  ///< Has the value.
};

/// One step in computing an element of the result.
///
/// The inputs are earlier instructions, but for these: `array` and `row_index` name an operand,
/// `scalar` a scalar, `scaled_target` a scalar and an operand, and `product` two operands.
struct instruction {
  instruction(op operation, element_type computed_in, int first, int second, int third)
      : code(operation), type(computed_in), inputs{first, second, third} {}

  op code;
  element_type type;
  std::array<int, 3> inputs;
};

/// A statement that one kernel can compute: operand 0 takes the value of the last instruction.
///
/// It is oriented so that going down a column is the target's shorter stride. An operand that
/// appears twice has one slot, and in a finished plan no other slot overlaps the target's.
struct kernel {
  /// Keeps compile times short, and every index in a kernel within a byte of its key.
  static constexpr int most_instructions = 250;

  std::vector<instruction> code;
  std::vector<operand> operands;
  std::vector<scalar> scalars;
  int product = -1;  ///< The instruction that is a product, if any.
  element_type type = element_type::f32;
  problem_size size;
  bool wide_indices = false;  ///< Addresses need 64 bits.

  bool has_product() const { return product >= 0; }
  std::string_view operation() const { return has_product() ? "gemm" : "matrix_axpy"; }
};

/// The slots of the product's operands or, without a product, of the arrays that are read.
std::vector<int> input_slots(kernel const& k);

/// Whether any value in the kernel has this type.
bool uses_type(kernel const& k, element_type type);

/// Appends all that the kernel's text depends on: no scalar's value, no size and no address.
void append_key(kernel const& k, std::vector<std::uint32_t>& key);

}  // namespace atidlas::ir
