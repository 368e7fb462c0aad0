#pragma once

#include <atidlas/detail/lines.hpp>
#include <atidlas/joins.hpp>
#include <atidlas/reductions.hpp>
#include <atidlas/shapes.hpp>
#include <atidlas/tensor.hpp>
#include <cstdint>
#include <string_view>

// The result is "full", or its central part, the "same" size as the first operand. It is a new
// array, and each of its elements is summed directly.

namespace atidlas {

template <detail::array_like A, detail::array_like B>
auto conv2(A const& a, B const& b, std::string_view part = "full") {
  using value = detail::type_for<detail::summed_in(detail::common_type<A, B>)>;
  const bool is_full = detail::choice_of(part, "full", "same") == 0;
  const auto& image = detail::as_matrix(a);
  const auto weights = detail::flipped(detail::as_matrix(b), true, true);
  const context where =
      detail::context_of_parts({flatten(tree_of(image)), flatten(tree_of(weights))});
  const shape inner = detail::shape_of(image);
  const shape reach{weights.rows() - 1, weights.cols() - 1};
  if (image.size() == 0 || weights.size() == 0)
    return matrix<value>(is_full ? 0 : inner.rows, is_full ? 0 : inner.cols, where);

  const shape size = is_full ? shape{inner.rows + reach.rows, inner.cols + reach.cols} : inner;
  const shape before = is_full ? reach : shape{reach.rows / 2, reach.cols / 2};
  matrix<value> padded(size.rows + reach.rows, size.cols + reach.cols, where);
  padded(range(before.rows, before.rows + inner.rows),
         range(before.cols, before.cols + inner.cols)) = image;

  // Element (i, j, p, q) of these overlapping patches is `padded(i + p, j + q)`.
  detail::tensor_handle patches = detail::as_tensor(tree_of(padded));
  patches.axes = {detail::extent_list<4>(size.rows, size.cols, reach.rows + 1, reach.cols + 1).all};
  for (int number = 0; number < 4; ++number) {
    const int axis = detail::axis_of(4, number);
    if (patches.axes.extents[axis] > 1)
      patches.axes.strides[axis] = number % 2 == 0 ? 1 : padded.rows();
  }
  return matrix<value>(sum(tensor_view<const value, 4>(patches) % weights, axes{-2, -1}));
}

/// That of two vectors, which lies as the first does.
template <detail::array_like A, detail::array_like B>
auto conv(A const& a, B const& b, std::string_view part = "full") {
  static_assert(detail::rank_of<A> == 1 && detail::rank_of<B> == 1,
                "atidlas: conv takes two vectors; conv2 takes matrices");
  return detail::lying_as(a, vectorise(atidlas::conv2(vectorise(a), vectorise(b), part))).eval();
}

}  // namespace atidlas
