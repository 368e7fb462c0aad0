#pragma once

#include <atidlas/detail/view.hpp>
#include <atidlas/types.hpp>
#include <cstdint>
#include <cstring>
#include <span>

namespace atidlas::detail {

/// What a node of an expression does. The operator table gives each one's arity and OpenCL C.
enum class op : std::uint8_t {
  // Leaves.
  array,
  scalar,
  constant,
  row_index,
  scaled_target,  ///< The planner's form of `beta * C` in a product update.
  // These move their operand's elements, and end up as strides.
  transpose,
  each_col,
  on_diagonal,
  // The matrix product.
  product,
  // Elementwise.
  cast,
  negate,
  add,
  subtract,
  multiply,
  divide,
  maximum,
  minimum,
  where,
  equal,
  not_equal,
  less,
  less_equal,
  greater,
  greater_equal,
  logical_not,
  logical_and,
  logical_or,
  abs,
  floor,
  ceil,
  sqrt,
  pow,
  exp,
  expm1,
  log,
  log1p,
  sin,
  cos,
  tan,
  tanh,
  erf,
  sigmoid,
  gelu,
};

/// A host value, as the bytes that the kernel receives.
class scalar_bits {
 public:
  scalar_bits() = default;
  template <class T>
  explicit scalar_bits(T value) {
    static_assert(sizeof(T) <= sizeof(bits_));
    std::memcpy(&bits_, &value, sizeof(T));
  }

  template <class T>
  T as() const {
    T value;
    std::memcpy(&value, &bits_, sizeof(T));
    return value;
  }
  void const* data() const { return &bits_; }

 private:
  std::uint64_t bits_ = 0;
};

/// A device buffer, and the context that it belongs to.
struct storage;

/// The extent of a broadcast along its copies, and both of a scalar's: it matches any other.
inline constexpr std::int64_t open_extent = -1;

constexpr bool is_open(shape size) { return size.rows == open_extent || size.cols == open_extent; }

/// One operation of an expression.
struct node {
  op code = op::scalar;
  element_type type = element_type::f32;  ///< What the operands are converted to.
  shape size{open_extent, open_extent};
  scalar_bits value{};  ///< Of a scalar or constant; for `on_diagonal`, which diagonal.
  view const* array = nullptr;
  storage const* owner = nullptr;
};

/// A whole expression in post-order: each node comes right after its operands.
using flat_tree = std::span<const node>;

// The shape rules. Each throws a `shape_error` that quotes what does not fit.
shape checked_shape(std::int64_t rows, std::int64_t cols);
shape elementwise_shape(op code, shape a, shape b);
shape product_shape(shape lhs, shape rhs);
shape diagonal_shape(std::int64_t length, std::int64_t k);
void check_assignment(shape target, shape value);

}  // namespace atidlas::detail
