#pragma once

#include <atidlas/detail/operand.hpp>
#include <atidlas/types.hpp>
#include <cstdint>
#include <ostream>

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

}  // namespace atidlas::detail
