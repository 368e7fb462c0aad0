#include "support/tree_generator.hpp"

#include <fmt/core.h>

// Each random choice has a statement of its own, since C++ does not order a call's arguments.
// NOLINTBEGIN(misc-no-recursion)

namespace test {

using ad::element_type;
using ad::detail::op;
using std::int64_t;

tree_generator::tree_generator(std::mt19937& random,
                               std::span<const ad::detail::array_handle> buffers)
    : random_(&random), buffers_(buffers), aligned_(chance(40)) {
  for (int64_t& size : extents_) {
    size = aligned_ ? one_of({4, 8, 12, 20, 32}) : one_of({1, 2, 3, 5, 8, 17, 19, 33});
  }
}

ad::shape tree_generator::shape_of_rank(int rank) {
  if (rank == 0) return ad::detail::any_shape;
  return {extent(), rank == 1 ? 1 : extent()};
}

std::size_t tree_generator::buffer_for(int rank) {
  for (;;) {
    const std::size_t at = chance(50) ? (*random_)() % 2 : (*random_)() % buffers_.size();
    if ((buffers_[at].size().rows == 1) == (rank == 0)) return at;
  }
}

tree_generator::known_view const& tree_generator::view(ad::shape size, int rank) {
  for (known_view const& known : views_) {
    if (known.rank == rank && known.handle.size() == size && chance(35)) return known;
  }
  const std::size_t at = buffer_for(rank);
  ad::detail::view v = buffers_[at].elements();
  const std::string name = fmt::format("{}_{}", name_of(v.type), at);
  if (rank == 0) return views_.emplace_front(known_view{buffers_[at], 0, name});

  const bool by_rows = rank == 2 && chance(30);
  const int64_t step = aligned_ ? 1 : one_of({1, 1, 1, 1, 2, -1});
  const int64_t pitch = (by_rows ? size.cols : size.rows) * std::abs(step) +
                        (aligned_ ? one_of({0, 4}) : one_of({0, 0, 1, 4}));
  const int64_t outer = rank == 2 && chance(10) ? -pitch : pitch;
  v.size = size;
  v.row_stride = by_rows ? outer : step;
  v.col_stride = by_rows ? step : outer;
  v.offset = aligned_ ? one_of({0, 0, 4, 16, 1600}) : one_of({0, 0, 1, 7, 1601});
  v.offset -= std::min<int64_t>(0, (size.rows - 1) * v.row_stride) +
              std::min<int64_t>(0, (size.cols - 1) * v.col_stride);
  return views_.emplace_front(
      known_view{{buffers_[at], v},
                 rank,
                 fmt::format("{}[{}x{} at {} by {},{}]", name, size.rows, size.cols, v.offset,
                             v.row_stride, v.col_stride)});
}

term tree_generator::any(ad::shape size, int rank, int depth) {
  for (term const& known : terms_) {
    if (known.rank == rank && known.size() == size && known.nodes.size() < 12 && chance(12)) {
      return known;
    }
  }
  if (depth > 0 && chance(85)) {
    term made = fresh(size, rank, depth - 1);
    return terms_.emplace_back(std::move(made));
  }
  if (rank > 0 && chance(5)) return index_term(size, rank);
  known_view const& leaf = view(size, rank);
  return array_term(leaf.handle, rank, leaf.text);
}

term tree_generator::fresh(ad::shape size, int rank, int depth) {
  if (chance(rank == 2 ? 60 : 40)) return elementwise(size, rank, depth);
  if (rank == 0) {
    const int of = one_of({1, 2});
    return reduction(any(shape_of_rank(of), of, depth), 0);
  }
  if (chance(15)) return rows_taken(size, rank, depth);
  const int64_t inner = extent();
  if (chance(45)) {
    const term left = any({size.rows, inner}, 2, depth / 2);
    return product_term(left, any({inner, size.cols}, rank, depth / 2));
  }
  if (rank == 2) return transposed_term(any({size.cols, size.rows}, 2, depth));
  return reduction(any({size.rows, inner}, 2, depth), 1);
}

/// Something to combine with `first`, element by element.
term tree_generator::partner(term const& first, int depth) {
  const ad::shape size = first.size();
  if (chance(15)) return number_term(one_of({-2, -1, 0, 2, 3}));
  if (first.rank > 0 && chance(20)) {
    return chance(30) ? reduction(first, 0) : any(ad::detail::any_shape, 0, depth);
  }
  if (first.rank < 2 || chance(50)) return any(size, first.rank, depth);

  const bool across = chance(50);
  const term lines = chance(50) ? reduction(across ? transposed_term(first) : first, 1)
                                : any({across ? size.cols : size.rows, 1}, 1, depth);
  return across ? transposed_term(each_col_term(lines)) : each_col_term(lines);
}

term tree_generator::elementwise(ad::shape size, int rank, int depth) {
  const term first = any(size, rank, depth);
  if (chance(10)) return elementwise_term(one_of({op::negate, op::abs}), {first});
  if (chance(10)) {
    return cast_term(one_of({element_type::boolean, element_type::u8, element_type::i32,
                             element_type::bf16, element_type::f32, element_type::f64}),
                     first);
  }
  const term second = partner(first, depth);
  if (chance(10)) return elementwise_term(op::where, {first, second, partner(first, depth / 2)});
  const op code = one_of({op::add, op::add, op::subtract, op::subtract, op::multiply, op::multiply,
                          op::maximum, op::minimum, op::less, op::equal});
  return elementwise_term(code,
                          chance(50) ? std::vector{first, second} : std::vector{second, first});
}

term tree_generator::reduction(term const& operand, int rank) {
  return reduction_term(
      one_of({op::sum, op::sum, op::sum, op::max, op::min, op::argmax, op::argmin}), operand, rank);
}

term tree_generator::rows_taken(ad::shape size, int rank, int depth) {
  const int64_t rows = extent();
  const term source = any({rows, size.cols}, rank, depth);
  const term wanted = cast_term(element_type::i32, any({size.rows, 1}, 1, depth / 2));
  const term last = number_term(static_cast<int>(rows) - 1);
  return take_rows_term(source,
                        elementwise_term(op::minimum, {elementwise_term(op::abs, {wanted}), last}));
}

random_statement tree_generator::statement() {
  const int rank = one_of({0, 1, 1, 2, 2, 2});
  const ad::shape size = shape_of_rank(rank);
  const bool fills = chance(5);
  const term value =
      fills ? fresh(ad::detail::any_shape, 0, 1) : fresh(size, rank, one_of({1, 2, 3}));
  known_view const& target = view(size, rank);
  return {&target.handle, value, target.text + " = " + value.text};
}

}  // namespace test

// NOLINTEND(misc-no-recursion)
