#pragma once

#include <string>
#include <vector>

#include "support/host_matrix.hpp"

namespace test {

/// How a matrix lies in its buffer.
struct arrangement {
  ad::layout order = ad::layout::column_major;
  int offset = 0;         ///< Past a 64-byte boundary.
  int step = 1;           ///< Between neighbouring elements.
  int padding = 0;        ///< Between one column, or row, and the next.
  bool reversed = false;  ///< The columns, or rows, go backwards.
};

std::string describe(arrangement const& a);

/// A matrix among guard cells, which hold NaN: reading one poisons a result, and writing one shows.
template <class T>
class guarded {
 public:
  guarded(host_matrix const& values, arrangement const& how,
          ad::context const& where = ad::default_context());

  ad::matrix_view<T> view() const;

  /// Reads the buffer itself, with no kernel in between, and checks the guards too.
  testing::AssertionResult holds(host_matrix const& expected) const;

 private:
  int64_t address(int64_t i, int64_t j) const {
    return offset_ + i * row_stride_ + j * col_stride_;
  }

  ad::shape size_;
  int64_t offset_ = 0;
  int64_t row_stride_ = 0;
  int64_t col_stride_ = 0;
  ad::vector<T> buffer_;
};

}  // namespace test
