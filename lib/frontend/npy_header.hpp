#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace atidlas::detail {

/// What a .npy file says of its array, in a Python dictionary before the elements.
struct npy_header {
  std::string descr;  ///< NumPy's code for the type, such as "<f8".
  bool is_fortran_order = false;
  std::vector<std::int64_t> extents;
};

/// Throws a `file_error` that says what was expected, and where.
npy_header parse_npy_header(std::string_view text);

std::string text_of(npy_header const& header);

/// As Python writes a tuple.
std::string as_tuple(std::vector<std::int64_t> const& extents);

}  // namespace atidlas::detail
