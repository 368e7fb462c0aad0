#pragma once

#include <atidlas/detail/operand.hpp>
#include <atidlas/types.hpp>
#include <cstdint>
#include <ostream>
#include <type_traits>
#include <vector>

// What an array can be made from, besides numbers.

namespace atidlas::detail {

/// What `size(e)` gives. It knows what kind of array `e` is. A row has one row here.
template <int Rank, orientation Lies>
struct sized : shape {
  friend std::ostream& operator<<(std::ostream& out, sized const& s) {
    out << s.rows << 'x' << s.cols;
    return Rank == 3 ? out << 'x' << s.batches : out;
  }
};

/// Of a column or a row. Any other shape is a `shape_error`.
std::int64_t length_of(shape line);

/// What `fill::ones` and its like are.
template <class How>
struct filling {
  How apply;
};
template <class How>
filling(How) -> filling<How>;

/// What may be mistaken for the host data of an array of `T`.
template <class Data, class T>
concept wrong_data = host_scalar<Data> || std::is_pointer_v<Data> ||
                     (std::is_same_v<Data, std::vector<typename Data::value_type>> &&
                      !std::is_same_v<typename Data::value_type, T>);

template <class Data>
constexpr void refuse_data() {
  static_assert(
      !host_scalar<Data>,
      "atidlas: a matrix is made as (m, n), (m, n, fill::value(v)) or {{1, 2}, {3, 4}}, and a "
      "vector as (n), (n, fill::value(v)) or {1, 2}");
  static_assert(!std::is_pointer_v<Data>,
                "atidlas: a pointer has no length; pass std::span(pointer, count)");
  static_assert(host_scalar<Data> || std::is_pointer_v<Data>,
                "atidlas: host data must have the array's type of elements; upload it as its own "
                "type, and assign that array to this one");
}

}  // namespace atidlas::detail
