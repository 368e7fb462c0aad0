#include "compat/call.hpp"

#include <cstdlib>

#include "core/structure.hpp"

namespace atidlas::compat {

using detail::reading;

void call::make(entry const& which, std::span<const argument> arguments, executor& on) {
  call checked(which, arguments, on);
  checked.routine_->body(checked);
}

call::call(entry const& which, std::span<const argument> arguments, executor& on)
    : routine_(&routines()[which.row]), type_(which.type), arguments_(arguments), executor_(&on) {
  places_.fill(-1);
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    parameter const& p = routine_->padded_parameters[i];
    places_[static_cast<std::size_t>(p.id)] = static_cast<std::int8_t>(i);
    if (!is_valid(p, arguments[i].number)) throw refusal{&p, refusal::fault::value};
  }
}

bool call::is_valid(parameter const& p, std::int64_t value) const {
  switch (p.is) {
    case kind::flag: return p.letters.find(static_cast<char>(value)) != std::string_view::npos;
    case kind::size:
      return executor_->is_strict() ? value > 0 : value >= 0 || routine_->is_level_1();
    case kind::bandwidth: return value >= 0;
    default: return true;
  }
}

scalar call::value(slot s) const {
  void const* const address = given(s).address;
  switch (type_of(s)) {
    case element_type::f32: return *static_cast<float const*>(address);
    case element_type::f64: return *static_cast<double const*>(address);
    case element_type::c64: return *static_cast<std::complex<float> const*>(address);
    default: return *static_cast<scalar const*>(address);
  }
}

operand call::located(slot s, std::int64_t lines, std::int64_t step, std::int64_t length) const {
  std::int64_t extent = 0;
  if (lines > 0 && length > 0 &&
      (__builtin_mul_overflow(lines - 1, step, &extent) ||
       __builtin_add_overflow(extent, length, &extent))) {
    throw refusal{&described(s), refusal::fault::extent};
  }
  operand first{{.type = type_of(s)}};
  executor_->locate(described(s), given(s), extent, first);
  return first;
}

std::int64_t call::leading_dimension(slot s, std::int64_t rows) const {
  if (given(s).number < std::max<std::int64_t>(rows, 1))
    throw refusal{&described(s), refusal::fault::step};
  return given(s).number;
}

operand call::cells(slot s, std::int64_t count) const {
  operand result = located(s, 1, 0, count);
  result.size = {count, 1};
  result.col_stride = count;
  return result;
}

operand call::vector(slot s, std::int64_t length) const {
  const std::int64_t step = increment(s);
  if (step == 0 && (executor_->is_strict() || !routine_->is_level_1()))
    throw refusal{&described(s), refusal::fault::step};
  operand result = located(s, length, std::abs(step), 1);
  result.size = {length, 1};
  if (length > 1) {
    result.row_stride = step;
    result.col_stride = length * std::max<std::int64_t>(std::abs(step), 1);
    if (step < 0) result.offset -= (length - 1) * step;
  }
  return result;
}

operand call::matrix(slot s, shape size) const {
  if (is_row_major()) size = core::turned(size);
  const std::int64_t ld = leading_dimension(s, size.rows);
  operand result = located(s, size.cols, ld, size.rows);
  result.size = size;
  result.col_stride = size.cols > 1 ? ld : std::max<std::int64_t>(size.rows, 1);
  return is_row_major() ? result.as(transposed(result.view())) : result;
}

operand call::banded(slot s, shape size, core::band widths) const {
  if (is_row_major()) {
    size = core::turned(size);
    widths = core::flipped(widths);
  }
  const std::int64_t diagonals = widths.below + widths.above + 1;
  const std::int64_t ld = leading_dimension(s, diagonals);
  // The array need only reach the last element of the last column that has any.
  const std::int64_t cols = std::min(size.cols, size.rows + widths.above);
  const std::int64_t last = std::min(diagonals, widths.above + size.rows - cols + 1);
  operand result = located(s, cols, ld, last);
  if (size.rows > core::most_elements / std::max<std::int64_t>(size.cols, 1))
    throw refusal{&described(slot::n), refusal::fault::value};
  result.size = {diagonals, size.cols};
  result.col_stride = cols > 1 ? ld : diagonals;
  const core::view all = from_bands(result.view(), size.rows, size.cols, widths);
  return result.as(is_row_major() ? transposed(all) : all);
}

operand call::triangle(slot s, std::int64_t side) const {
  const bool is_upper = flag(slot::uplo) == 'U';
  const bool is_unit = has(slot::diag) && flag(slot::diag) == 'U';
  const reading as_upper = is_unit ? reading::unit_upper : reading::upper;
  const reading as_lower = is_unit ? reading::unit_lower : reading::lower;
  if (described(s).is == kind::contiguous) {
    // This is side * (side + 1) / 2, as two factors.
    const operand all = located(s, (side + 1) / 2, side | 1, side | 1);
    const core::view packed =
        unpacked(all.view(), side, is_upper != is_row_major() ? as_upper : as_lower);
    return all.as(is_row_major() ? transposed(packed) : packed);
  }
  const bool is_band = has(slot::k) && described(slot::k).is == kind::bandwidth;
  const operand all = is_band ? banded(s, {side, side},
                                       {is_upper ? 0 : size(slot::k), is_upper ? size(slot::k) : 0})
                              : matrix(s, {side, side});
  return all.as(read_as(all.view(), is_upper ? as_upper : as_lower));
}

operand call::mirrored(slot s, std::int64_t side) const {
  const operand half = triangle(s, side);
  return half.as(read_as(half.view(), conjugates() ? reading::hermitian : reading::symmetric));
}

void call::assign(operand const& target, term const& value) {
  if (core::count(target.size) > 0) executor_->run({{{&target, value.tree()}}}, sequence::in_order);
}

void call::assign(sequence order, std::initializer_list<assignment> assignments) {
  boost::container::small_vector<ir::statement, 4> statements;
  for (auto const& [target, value] : assignments) {
    if (core::count(target.size) > 0) statements.push_back({&target, value.tree()});
  }
  if (!statements.empty()) executor_->run({statements.data(), statements.size()}, order);
}

}  // namespace atidlas::compat
