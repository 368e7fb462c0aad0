#pragma once

#include <atidlas/templates/kernel_form.hpp>
#include <string>
#include <string_view>

#include "ir/kernel.hpp"

// OpenCL C that tells where a band is. Its widths are a kernel's arguments, so one kernel serves
// both triangles and every bandwidth.

namespace atidlas::codegen {

/// The elements from (i, j) to (last_i, last_j), which are OpenCL C.
struct area {
  std::string i;
  std::string j;
  std::string last_i;
  std::string last_j;

  area turned() const { return {j, i, last_j, last_i}; }
};

area area_of(position const& at);

struct band_text {
  std::string below;
  std::string above;

  band_text flipped() const { return {above, below}; }

  // Conditions.
  std::string covers(area const& a) const;
  std::string touches(area const& a) const;
  std::string holds(position const& at) const { return covers(area_of(at)); }

  // Where the band enters and leaves a row or a column. They may lie outside the matrix.
  std::string first_col(std::string const& i) const;
  std::string end_col(std::string const& i) const;
  std::string first_row(std::string const& j) const { return flipped().first_col(j); }
  std::string end_row(std::string const& j) const { return flipped().end_col(j); }

  /// The named `value` where `at` is in the band, and `outside` elsewhere.
  std::string masked(std::string_view value, std::string_view outside, element_type type,
                     position const& at) const;
};

/// Of a kernel that does not visit every element.
band_text visited_band();
/// Of a banded operand.
band_text stored_band(int slot);
/// The same with its mirror image and its unit diagonal.
band_text nonzero_band(ir::operand const& o, int slot);

struct term_range {
  std::string first;
  std::string end;
};

/// Those of `all` the terms of a kernel's product that can add to some of an area of the result.
/// `first` may be past `end`.
term_range nonzero_terms(ir::kernel const& k, area const& result, term_range all);

/// The condition that all of an area of a banded operand is in memory, as it stands.
std::string is_as_stored(ir::operand const& o, int slot, area const& a);

/// The text in parentheses, unless it is one word.
std::string grouped(std::string const& text);

}  // namespace atidlas::codegen
