#pragma once

#include <atidlas/batch.hpp>
#include <atidlas/fills.hpp>
#include <atidlas/indexing.hpp>
#include <atidlas/joins.hpp>
#include <atidlas/matrix.hpp>
#include <atidlas/reductions.hpp>
#include <atidlas/row_vector.hpp>
#include <atidlas/shapes.hpp>
#include <atidlas/tensor.hpp>
#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <vector>

// What the members of members.hpp and writing_members.hpp call.

namespace atidlas::detail {

template <class E>
auto new_array_of(E const& e) {
  using value = value_of<E>;
  if constexpr (tensor_like<E>) {
    return tensor<value, rank_of<E>>(e);
  } else if constexpr (vector_lying<E, orientation::row>) {
    return row_vector<value>(vector<value>(e));
  } else if constexpr (rank_of<E> == 1) {
    return vector<value>(e);
  } else {
    return std::conditional_t<rank_of<E> == 2, matrix<value>, batch<value>>(e);
  }
}

template <class E>
auto largest_of(E const& e) {
  return atidlas::max(e).get();
}

template <class E>
auto least_of(E const& e) {
  return atidlas::min(e).get();
}

/// Those of a whole matrix can be assigned to, as its storage is one run of memory.
template <class E, class I>
auto elements_at(E& e, I const& places) {
  if constexpr (rank_of<E> == 1) {
    return take_rows(e, places);
  } else if constexpr (std::is_same_v<E, matrix<value_of<E>>>) {
    view run = places_of(e);
    run.size = {e.size(), 1};
    run.row_stride = 1;
    run.col_stride = e.size();
    // A place that is out of range stays so, and is reported.
    const auto place = cast<std::int64_t>(places);
    const auto address = mod(place, e.rows()) * e.row_stride() + place / e.rows() * e.col_stride();
    return take_rows(part_at<1>(e, run), where(place >= 0 && place < e.size(), address, place));
  } else {
    return take_rows(vectorise(e), places);
  }
}

template <class Target>
concept assignable_array = writable<Target> || Target::writes_through;

template <class Target, class E>
Target& overwrite(Target& target, E const& value) {
  if constexpr (assignable_array<Target>) {
    target = value;
  } else {
    refuse_target<Target>();
  }
  return target;  // NOLINT(bugprone-return-const-ref-from-parameter): it is a `*this`.
}

template <class Target, class... Sizes>
void resize_to(Target& target, Sizes... sizes) {
  const shape size = shape_from(sizes...);
  if constexpr (rank_of<Target> == 1) {
    target.set_size(length_of(size));
  } else if constexpr (rank_of<Target> == 2) {
    target.set_size(size.rows, size.cols);
  } else {
    target.set_size(size.rows, size.cols, size.batches);
  }
}

/// Puts `added` in the place of the rows or the columns from `begin` up to `end`.
template <class T, class Axis, class... Added>
void splice(matrix<T>& a, Axis /*axis*/, std::int64_t begin, std::int64_t end,
            Added const&... added) {
  if constexpr (std::is_same_v<Axis, per_row_t>) {
    a.rows(range(begin, end));  // It checks them.
    a = join_cols(a.head_rows(begin), added..., a.tail_rows(a.rows() - end));
  } else {
    a.cols(range(begin, end));
    a = join_rows(a.head_cols(begin), added..., a.tail_cols(a.cols() - end));
  }
}

template <class Target>
Target& fill_identity(Target& target) {
  return overwrite(target, identity<value_of<Target>>(target.rows(), target.cols()));
}

template <class Target>
Target& fill_uniform(Target& target) {
  return overwrite(target, randu<value_of<Target>>(atidlas::size(target)));
}

template <class Target>
Target& fill_normal(Target& target) {
  return overwrite(target, randn<value_of<Target>>(atidlas::size(target)));
}

template <class Target, class Old, class New>
Target& replace_in(Target& target, Old old, New value) {
  const bool is_nan = old != old;  // NOLINT(misc-redundant-expression)
  return overwrite(target, where(target == old || (isnan(target) && is_nan), value, target));
}

/// A vector's rows are its elements.
template <class Target>
void exchange_rows(Target&& target, std::int64_t a, std::int64_t b) {
  row_of(places_of(target), a);
  row_of(places_of(target), b);
  if (a == b) return;
  const auto pair = [&](std::int64_t from, std::int64_t to) {
    const range both(from, to + (to > from ? 1 : -1), to - from);
    return part_at<rank_of<Target>>(target, block_of(places_of(target), both, all));
  };
  pair(a, b) = pair(b, a);
}

/// Uploads values that go down the columns.
template <class Target>
Target& upload_columns(Target& target, std::vector<value_of<Target>> const& values) {
  if constexpr (!writable<Target>) {
    refuse_target<Target>();
  } else if constexpr (rank_of<Target> == 1) {
    target.copy_from(values);
  } else {
    target.copy_from(values, layout::column_major);
  }
  return target;
}

template <class Target, class Make>
Target& fill_from_host(Target& target, Make& make) {
  std::vector<value_of<Target>> values(static_cast<std::size_t>(target.size()));
  for (auto&& value : values) value = static_cast<value_of<Target>>(make());
  return upload_columns(target, values);
}

template <class Target, class Change>
Target& change_on_host(Target& target, Change& change) {
  std::vector<value_of<Target>> values = vectorise(target).to_host();
  for (auto&& value : values) value = static_cast<value_of<Target>>(change(value));
  return upload_columns(target, values);
}

}  // namespace atidlas::detail
